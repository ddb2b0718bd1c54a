<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Job;

use Doctrine\DBAL\Exception\DriverException;
use Fujin\Shuttle\Alert\Watch;
use Fujin\Shuttle\File\Storage;
use Fujin\Shuttle\Run\LogEntry;
use Fujin\Shuttle\Run\LogLevel;
use Fujin\Shuttle\Schema\Tables;

/** Ends the jobs of dead workers, and tidies up after a job. It runs along with other requests, so it needs no schedule. */
final readonly class Housekeeping
{
    /** Time for a worker that only lost its connection to take its lock again. */
    private const SECONDS_WITHOUT_LOCK = 10;

    /** A worker that holds its lock is alive, and may be inside a slow indexer. */
    private const SECONDS_WITH_LOCK = 600;

    public function __construct(
        private Tables $tables,
        private JobStore $jobs,
        private JobLog $log,
        private History $history,
        private Storage $storage,
        private OwedWork $owedWork,
        private Line $line,
        private Watch $watch,
        private Ledger $ledger,
    ) {}

    /** A job that waits in the queue has no worker that could die, and is left alone however long it takes. */
    public function reap(): void
    {
        foreach ($this->jobs->active() as $job) {
            if ($job->isWaiting() || $job->silentSeconds < self::SECONDS_WITHOUT_LOCK) {
                continue;
            }
            $connection = Tenure::connectionOf($job, $this->tables);
            if ($connection === 0 || $job->silentSeconds >= self::SECONDS_WITH_LOCK) {
                $this->reapOne($job, $connection);
            }
        }
    }

    /** At once, for somebody who asks to resume it. A worker that only lost its connection then writes no more. */
    public function reapIfGone(Job $job): void
    {
        if ($job->row->text('lock_token') !== null && Tenure::connectionOf($job, $this->tables) === 0) {
            $this->reapOne($job, connection: 0);
        }
    }

    /** Every job that ends comes here. */
    public function after(Job $ended): void
    {
        if ($ended->profileId !== null) {
            $this->line->advance($ended->profileId);
        }
        $this->watch->after($ended);
        $ended->status === JobStatus::Finished ? $this->ledger->forget($ended->id) : $this->owedWork->queueIfAny();
        if ($ended->status === JobStatus::Finished && $ended->plan?->stored['dryRun'] === false) {
            $this->storage->files->remove($this->pushedFileOf($ended->id));
        }
        $this->history->pruneAfter($ended);
    }

    /** Ends a job that has no worker to do so. Call after() once it has committed. */
    public function fail(string $jobId, string $reason): void
    {
        $this->tables->execute(
            "UPDATE fujin_job SET status = 'error', lock_token = NULL, finished_at = COALESCE(heartbeat_at, created_at),
                 stats = JSON_SET(COALESCE(stats, '{}'), '$.error', ?) WHERE id = UNHEX(?)",
            [JobLog::storable($reason), $jobId],
        );
        $this->log->add($jobId, [new LogEntry(LogLevel::Error, $reason)]);
    }

    /** A file that goes when its job goes. */
    public function fileOf(string $jobId, string $kind, string $format = 'csv'): string
    {
        return "{$this->storage->folder('jobs')}/{$jobId}-{$kind}.{$format}";
    }

    public function pushedFileOf(string $jobId): string
    {
        return $this->fileOf($jobId, 'push', 'data');
    }

    private function reapOne(Job $job, int $connection): void
    {
        if (!$this->tables->transaction(fn(): bool => $this->endUnlessItMoved($job))) {
            return;
        }
        if ($connection !== 0) {
            $this->disconnect($connection);
        }
        $this->after($this->jobs->get($job->id));
    }

    private function endUnlessItMoved(Job $job): bool
    {
        // A locked row is somebody's who is alive, or who reaps it too.
        $unchanged = $this->tables->column('SELECT 1 FROM fujin_job WHERE id = UNHEX(?) AND heartbeat_at <=> ? AND '
        . JobStatus::ACTIVE_SQL
        . ' FOR UPDATE SKIP LOCKED', [$job->id, $job->row->text('heartbeat_at')]);
        if ($unchanged === []) {
            return false;
        }
        $this->fail($job->id, Job::WORKER_DIED);

        return true;
    }

    /** A frozen worker's connection also holds the lock of its file, which would refuse the next run. */
    private function disconnect(int $connection): void
    {
        try {
            $this->tables->execute("KILL {$connection}");
        } catch (DriverException) {
            // It has ended by itself, or is another database user's.
            return;
        }
    }
}
