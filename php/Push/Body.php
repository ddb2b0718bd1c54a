<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Push;

use Fujin\Shuttle\Job\Job;
use Fujin\Shuttle\Job\Starter;
use Fujin\Shuttle\Run\RunResult;
use Fujin\Shuttle\Run\RunStatus;
use Fujin\Shuttle\ShuttleException;

/** The data of a push, not yet read, and what its sender says about it. */
final readonly class Body
{
    /** @param string $source a path or a stream's name */
    public function __construct(
        private string $source,
        private ?int $length,
        private ?string $sha256,
    ) {}

    /** Holds none of it in memory, and reads no more than the limit. */
    public function copyTo(string $file, PushLimits $limits): void
    {
        if ($this->length === null && $this->sha256 === null) {
            throw PushRefusal::withoutLength();
        }
        $bytes = (int) $this->length > $limits->bytes()
            ? (int) $this->length
            : $this->copy($file, $limits->bytes() + 1);
        $refusal = match (true) {
            $bytes > $limits->bytes() => PushRefusal::tooLarge($limits),
            $bytes !== ($this->length ?? $bytes) => PushRefusal::incomplete(
                "{$bytes} of {$this->length} bytes arrived",
            ),
            $bytes === 0 => PushRefusal::incomplete('the body is empty'),
            $this->sha256 !== null && strtolower($this->sha256) !== hash_file('sha256', $file)
                => PushRefusal::incomplete('the body has another sha256'),
            default => null,
        };
        if ($refusal !== null) {
            throw $refusal;
        }
    }

    /** The data is on the disk before the sender is told that it may forget it. */
    private function copy(string $file, int $mostBytes): int
    {
        [$source, $target] = [fopen($this->source, mode: 'rb'), fopen($file, mode: 'xb')];
        $bytes = $source === false || $target === false ? false : stream_copy_to_stream($source, $target, $mostBytes);

        return $bytes !== false && $target !== false && fsync($target)
            ? $bytes
            : throw ShuttleException::cannotWrite('the pushed data', 'the disk may be full');
    }

    /** A header alone is a delivery without changes. One with unknown columns may be all rows in one line. */
    public static function refuseIfRunTogether(Job $job, RunResult $result): void
    {
        $counts = $result->report->counts;
        if (
            $job->plan?->stored['startedBy']['kind'] === Starter::PUSH
            && $counts->total === 0
            && $counts->warnings > 0
            && $result->status === RunStatus::Finished
        ) {
            throw new ShuttleException(
                'the data has unknown columns and no row; send it with its line ends, which curl -d drops',
            );
        }
    }
}
