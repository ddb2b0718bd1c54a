<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Job;

use Fujin\Shuttle\Port\Queue;
use Fujin\Shuttle\Profile\ProfileStore;
use Fujin\Shuttle\Run\LogEntry;
use Fujin\Shuttle\Run\LogLevel;
use Fujin\Shuttle\Schema\Tables;

/** The jobs that wait for their profile's earlier ones. No worker can take them, and they are let in one by one. */
final readonly class Line
{
    /** After this long a message may be lost. A second one does no harm. */
    private const SECONDS_BEFORE_RESENDING = 300;

    public function __construct(
        private Tables $tables,
        private ProfileStore $profiles,
        private JobStore $jobs,
        private JobLog $log,
        private Queue $queue,
    ) {}

    /** Queues the oldest waiting job, if it is its turn. */
    public function advance(string $profileId): void
    {
        if ($this->jobs->activeOf($profileId)?->status !== JobStatus::Waiting) {
            return;
        }
        $next = $this->profiles->locked($profileId, fn(): ?string => $this->admitFirst($profileId));
        if ($next === null) {
            return;
        }
        try {
            $this->queue->sendJob($next);
        } catch (\Throwable $failure) {
            // The job is accepted, so whoever brought it must not be told that it failed.
            $notice = "the queue did not take the job, which will be sent again: {$failure->getMessage()}";
            $this->log->add($next, [new LogEntry(LogLevel::Warning, $notice)]);
        }
    }

    public function resendIfLost(?Job $job): void
    {
        if ($job?->isQueued() === true && $job->silentSeconds >= self::SECONDS_BEFORE_RESENDING) {
            $this->queue->sendJob($job->id);
        }
    }

    /** @return int how many jobs of its profile come before this one */
    public function ahead(Job $job): int
    {
        return (
            $job->status !== JobStatus::Waiting
                ? 0
                : $this->tables->number('SELECT COUNT(*) FROM fujin_job WHERE profile_id = UNHEX(?) AND '
                . JobStatus::ACTIVE_SQL
                . " AND (status <> 'waiting' OR (created_at, id) < (?, UNHEX(?)))", [
                    $job->profileId,
                    $job->row->text('created_at'),
                    $job->id,
                ])
        );
    }

    private function admitFirst(string $profileId): ?string
    {
        $admit = "UPDATE fujin_job SET status = 'pending', heartbeat_at = UTC_TIMESTAMP(3)
            WHERE id = UNHEX(?) AND status = 'waiting'";
        $first = $this->jobs->activeOf($profileId);

        // A stop may come between, and then advances the line itself.
        return $first !== null && $this->tables->execute($admit, [$first->id]) === 1 ? $first->id : null;
    }
}
