<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Remote;

use Fujin\Shuttle\File\Storage;
use Fujin\Shuttle\Job\Housekeeping;
use Fujin\Shuttle\Job\Job;
use Fujin\Shuttle\Job\RunMonitor;
use Fujin\Shuttle\Run\FailureReason;
use Fujin\Shuttle\Run\LogEntry;
use Fujin\Shuttle\Run\LogLevel;
use Fujin\Shuttle\Run\RunObserver;
use Fujin\Shuttle\Run\RunStatus;
use Fujin\Shuttle\Schema\Tables;
use Fujin\Shuttle\ShuttleException;

/**
 * The way of a source's file to its job, and afterwards to the archive.
 *
 * @psalm-type Fetched = array{name: string, version: string, more: int, endsLine: ?bool}
 */
final readonly class Intake
{
    /** The kind and the extension of a job's copy. */
    public const FILE = ['source', 'data'];

    public function __construct(
        private Courier $courier,
        private TakenFiles $taken,
        private LineEnds $lineEnds,
        private Housekeeping $housekeeping,
        private Storage $storage,
        private Tables $tables,
    ) {}

    /** @return Fetched|RunStatus or how the job ends */
    public function fetch(Job $job, Place $source, RunMonitor $monitor): array|RunStatus
    {
        $profileId = (string) $job->profileId;
        $file = null;
        try {
            $target = $this->housekeeping->fileOf($job->id, ...self::FILE);
            $found = $this->courier->fetch($source, $this->taken->of($profileId), $target, $monitor);
            $this->lineEnds->check($job, $found);
            $file = $found['file'] ?? null;
        } finally {
            if ($file === null) {
                $this->discard($job->id);
            }
        }
        if ($found === null) {
            return RunStatus::Stopped;
        }
        $writes = $job->plan?->stored['dryRun'] === false;
        if ($file === null) {
            if ($writes && $found['files'] !== []) {
                $this->archive($profileId, $source, $monitor, 'an imported file');
            }

            return RunStatus::NoNewFile;
        }
        if ($writes) {
            $this->taken->forgetLongGone($profileId, array_column($found['files'], 'name'));
            $this->discardThoseOfEarlierJobs($profileId);
        }
        $more = count(array_diff(array_column($found['files'], 'state'), ['taken'])) - 1;
        $fetched = [
            'name' => $file['name'],
            'version' => $file['version'],
            'more' => $more,
            'endsLine' => $found['endsLine'],
        ];
        $rest = $more === 0 ? '' : " ({$more} more to come)";
        $monitor->log(new LogEntry(LogLevel::Info, "fetched {$file['name']} from {$source->label()}{$rest}"));
        $monitor->keep(['fetched' => $fetched]);

        return $fetched;
    }

    /**
     * For a job that has imported all of its file.
     *
     * @param Fetched $fetched
     */
    public function settle(Job $job, Place $source, array $fetched, RunObserver $monitor): void
    {
        // First, so that a failure to archive the file never has it imported again.
        $this->taken->add((string) $job->profileId, $fetched['name'], $fetched['version']);
        $this->lineEnds->remember((string) $job->profileId, $fetched['endsLine']);
        $this->discard($job->id);
        $this->archive((string) $job->profileId, $source, $monitor, $fetched['name']);
    }

    public function discard(string $jobId): void
    {
        $this->storage->files->remove($this->housekeeping->fileOf($jobId, ...self::FILE));
    }

    /** Also what earlier jobs could not archive. */
    private function archive(string $profileId, Place $source, RunObserver $monitor, string $what): void
    {
        if ($source->archive() === null) {
            return;
        }
        try {
            $moved = $this->courier->archive($source, $this->taken->of($profileId), $monitor);
        } catch (\Exception $failure) {
            throw new ShuttleException(
                "{$what} is in the shop, but not in the archive: " . FailureReason::of($failure),
            );
        }
        foreach ($moved ?? [] as $name => $path) {
            $this->taken->forget($profileId, (string) $name);
            $monitor->log(new LogEntry(LogLevel::Info, "moved {$name} to {$path}"));
        }
    }

    /** Resuming one of them would now put old data over new, and a file that fails each time must not fill the disk. */
    private function discardThoseOfEarlierJobs(string $profileId): void
    {
        $sql = "SELECT LOWER(HEX(id)) FROM fujin_job WHERE profile_id = UNHEX(?) AND status IN ('stopped', 'error')";
        array_map($this->discard(...), $this->tables->column($sql, [$profileId]));
    }
}
