<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Job;

use Fujin\Shuttle\Engine\Workplace;
use Fujin\Shuttle\Run\RunLock;
use Fujin\Shuttle\Schema\Id;
use Fujin\Shuttle\Schema\Tables;

/**
 * One worker's hold on a job. Its `lock_token` is the name of a lock in the database server, so whoever finds that
 * lock free knows that the worker is gone. Every write asks for the token, so a reaped worker changes nothing.
 */
final readonly class Tenure
{
    public string $token;

    private function __construct(
        private Tables $tables,
        private RunLock $lock,
        public string $jobId,
    ) {
        $this->token = $lock->name;
    }

    /** @return ?self null if the job has ended or has a worker, as when its message comes a second time */
    public static function take(Tables $tables, Workplace $workplace, string $jobId): ?self
    {
        $lock = $workplace->lock('job', Id::next()) ?? throw new \LogicException('A lock with a new name is taken');
        $taken = $tables->execute(
            "UPDATE fujin_job SET status = 'running', lock_token = ?, heartbeat_at = UTC_TIMESTAMP(3),
                 started_at = COALESCE(started_at, UTC_TIMESTAMP(3))
             WHERE id = UNHEX(?) AND status IN ('pending', 'running') AND lock_token IS NULL",
            [$lock->name, $jobId],
        );
        if ($taken === 0) {
            $lock->release();

            return null;
        }

        return new self($tables, $lock, $jobId);
    }

    /** @return int that of the job's worker, or 0 */
    public static function connectionOf(Job $job, Tables $tables): int
    {
        $token = (string) $job->row->text('lock_token');

        return $token === '' ? 0 : $tables->number('SELECT IS_USED_LOCK(?) AS holder', [$token]);
    }

    /**
     * @param array<string, int|string|null> $cells
     * @return ?JobStatus null if the job is no longer this worker's
     */
    public function beat(array $cells): ?JobStatus
    {
        $this->lock->renew();
        $assignments = array_map(static fn(string $column): string => "{$column} = ?", array_keys($cells));
        $this->update(implode(', ', $assignments), array_values($cells));
        $status = $this->tables->column('SELECT status FROM fujin_job WHERE id = UNHEX(?) AND lock_token = ?', [
            $this->jobId,
            $this->token,
        ]);

        return JobStatus::tryFrom($status[0] ?? '');
    }

    public function end(JobStatus $status): void
    {
        $finished = $status === JobStatus::Finished ? ', progress = 100, phase = NULL' : '';
        $this->update("status = ?, finished_at = UTC_TIMESTAMP(3), lock_token = NULL{$finished}", [$status->value]);
    }

    /** Leaves the job to the next worker, unless a stop has been asked for meanwhile. */
    public function pause(): void
    {
        $this->update("finished_at = IF(status = 'stopping', UTC_TIMESTAMP(3), NULL),
            status = IF(status = 'stopping', 'stopped', status), lock_token = NULL", []);
    }

    public function release(): void
    {
        $this->lock->release();
    }

    /** @param list<int|string|null> $values */
    private function update(string $assignments, array $values): void
    {
        $this->tables->execute(
            "UPDATE fujin_job SET {$assignments}, heartbeat_at = UTC_TIMESTAMP(3) WHERE id = UNHEX(?) AND lock_token = ?",
            [...$values, $this->jobId, $this->token],
        );
    }
}
