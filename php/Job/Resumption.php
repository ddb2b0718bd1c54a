<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Job;

use Fujin\Shuttle\File\Storage;
use Fujin\Shuttle\Port\Queue;
use Fujin\Shuttle\Refusal;
use Fujin\Shuttle\Run\LogEntry;
use Fujin\Shuttle\Run\LogLevel;
use Fujin\Shuttle\Schema\StoredRow;
use Fujin\Shuttle\Schema\Tables;

/** Lets a stopped or failed job wait for a worker again. It then goes through its file anew, past the rows in its ledger. */
final readonly class Resumption
{
    public function __construct(
        private Tables $tables,
        private JobStore $store,
        private Jobs $jobs,
        private JobLog $log,
        private Ledger $ledger,
        private ResumeCheck $check,
        private Housekeeping $housekeeping,
        private Storage $storage,
        private Queue $queue,
    ) {}

    public function reopen(string $jobId, Starter $starter): Job
    {
        Refusal::unlessExtensionIsLoaded();
        $this->housekeeping->reapIfGone($this->store->get($jobId));
        $job = $this->store->get($jobId);
        $this->check->ofState($job, $starter);
        $this->check->ofSource($job);
        $reopen = function () use ($job, $starter): void {
            $this->tables->column('SELECT 1 FROM fujin_job WHERE id = UNHEX(?) FOR UPDATE', [$job->id]);
            $locked = $this->store->get($job->id);
            $this->check->ofState($locked, $starter);
            $this->markPending($locked, $starter);
            $this->log->add($job->id, [new LogEntry(LogLevel::Info, "resumed by {$starter->name}")]);
        };
        $job->profileId === null
            ? $this->tables->transaction($reopen)
            : $this->jobs->whileIdle($job->profileId, $reopen);

        return $this->store->get($job->id);
    }

    public function enqueue(string $jobId, Starter $starter): Job
    {
        $job = $this->reopen($jobId, $starter);
        try {
            $this->queue->sendJob($job->id);
        } catch (\Throwable $failure) {
            // Or it would block its profile.
            $this->jobs->stop($job->id);

            throw $failure;
        }

        return $job;
    }

    /** For the worker. The engine tells of all rows again, so what the job has gathered about them goes first. */
    public function rewound(Job $job): Job
    {
        if (!$job->wasResumed() || $job->cursor()->start !== 0) {
            return $job;
        }
        $errorFile = (string) $job->plan?->stored['errorFile'];
        if ($job->counts()->failed > 0 && is_file($errorFile)) {
            $this->storage->files->remove($errorFile);
        }
        $this->log->forgetRowsAndWarnings($job->id);
        $this->tables->execute('UPDATE fujin_job SET processed = 0, stats = ? WHERE id = UNHEX(?)', [
            StoredRow::json(array_diff_key($job->stats, Job::statsOf($job->counts()))),
            $job->id,
        ]);

        return $this->store->get($job->id);
    }

    private function markPending(Job $job, Starter $starter): void
    {
        $hasWritten = $this->ledger->hasBatches($job->id);
        if (!$hasWritten) {
            $this->ledger->forgetRows($job->id);
        }
        $stats = [
            ...$job->stats,
            'cursor' => new Cursor(),
            'plan' => $job->plan?->overriddenBy($starter)->stored,
            'error' => null,
            'errorCode' => null,
            ...array_filter(['hasWritten' => $hasWritten]),
            'pausedSeconds' =>
                ($job->stats['pausedSeconds'] ?? 0)
                    + ($job->row->text('started_at') === null ? 0 : $job->silentSeconds),
        ];
        $this->tables->execute("UPDATE fujin_job SET status = 'pending', phase = NULL, finished_at = NULL, heartbeat_at = UTC_TIMESTAMP(3),
                 stats = ? WHERE id = UNHEX(?)", [StoredRow::json($stats), $job->id]);
    }
}
