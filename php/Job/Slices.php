<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Job;

use Fujin\Shuttle\Port\Queue;
use Fujin\Shuttle\ProfileFacade;
use Fujin\Shuttle\Run\JobPart;
use Fujin\Shuttle\Run\LogEntry;
use Fujin\Shuttle\Run\LogLevel;
use Fujin\Shuttle\Run\ReindexMode;
use Fujin\Shuttle\Run\RunObserver;
use Fujin\Shuttle\Run\RunResult;
use Fujin\Shuttle\Run\RunStatus;
use Fujin\Shuttle\Schema\Tables;
use Fujin\Shuttle\ShuttleException;

/** Does as much of a job as a worker has time for. */
final readonly class Slices
{
    public function __construct(
        private ProfileFacade $facade,
        private OwedWork $owedWork,
        private Queue $queue,
        private Tables $tables,
        private UndoRecords $undoRecords,
    ) {}

    /**
     * @param ?int $seconds null to do all that is left
     * @return array{RunResult, ?Cursor} and where to go on, unless the job has ended
     */
    public function runNext(Job $job, string $lockName, RunObserver $monitor, ?int $seconds): array
    {
        $plan = $job->plan ?? throw new \LogicException('A job without a plan cannot run');
        $options = $plan->options();
        $cursor = $job->cursor();
        $limit = new TimeLimit($this->tables, $monitor, $seconds);
        // A full reindex cannot be cut into slices, but Shopware's own can.
        $defersFull = $options->reindex === ReindexMode::Full && ($seconds !== null || $cursor->start === null);
        $source = Cursor::stateOf($options->file);
        if ($cursor->start !== null && ($cursor->source ?? $source) !== $source) {
            throw new ShuttleException("{$options->file} changed while the job was under way; run the profile again");
        }

        // A dry run tells of the whole file.
        $slice = $options->writesToShop() ? $cursor->slice($seconds) : null;
        $part = new JobPart(
            $job->id,
            $lockName,
            $slice,
            $job->hasWrittenBefore(),
            $this->undoRecords->areKept(),
            $job->undoes,
        );
        $result = $cursor->start === null
            ? new RunResult($this->owedWork->settle($limit) ? RunStatus::Finished : RunStatus::Stopped)
            : $this->facade->run($plan->options($part, $defersFull ? ReindexMode::Auto : null), $limit);

        if (self::goesOn($result, $limit)) {
            return [$result, $cursor->after($result, $source)];
        }
        if ($defersFull && $options->handsOver() && $result->status === RunStatus::Finished) {
            $this->queue->sendFullReindex();
            $monitor->log(new LogEntry(LogLevel::Info, 'the full reindex goes on in Shopware\'s queue'));
        }

        return [$result, null];
    }

    private static function goesOn(RunResult $result, TimeLimit $limit): bool
    {
        return match ($result->status) {
            RunStatus::Finished => $result->report->next !== null,
            RunStatus::Stopped => $limit->reached,
            default => false,
        };
    }
}
