<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Job;

use Fujin\Shuttle\Schema\Tables;

/** The rows of `fujin_undo`, which only the engine reads. They have no foreign key, as that would lock the job's row. */
final readonly class UndoRecords
{
    /** Keeps a transaction below 10 MB. */
    private const DELETED_AT_ONCE = 250;

    private const EXPIRED = 'j.finished_at <= UTC_TIMESTAMP(3) - INTERVAL ? DAY';

    public function __construct(
        private Tables $tables,
        private JobSettings $settings,
    ) {}

    public function areKept(): bool
    {
        return $this->settings->undoDays() > 0;
    }

    /** @return ?string why the job cannot be undone */
    public function obstacle(Job $job): ?string
    {
        $days = $this->settings->undoDays();
        $has = fn(string $query, int ...$values): bool => $this->tables->column($query, [$job->id, ...$values]) !== [];

        return match (true) {
            $job->status->isActive() => 'it has not ended; stop it first',
            $job->undoes !== null => 'it is an undo itself; import the file again instead',
            $days === 0 => 'the setting undoDays is 0, so runs are not recorded',
            $has('SELECT 1 FROM fujin_job j WHERE id = UNHEX(?) AND ' . self::EXPIRED, $days)
                => "its records have expired, as the setting undoDays is {$days}",
            $has('SELECT 1 FROM fujin_undo WHERE job_id = UNHEX(?) LIMIT 1') => null,
            $job->undoneBy !== null => "the job {$job->undoneBy} has undone it already",
            ($job->counts()->cleanup->deleted ?? 0) > 0 => 'it has only deleted products, and they do not come back',
            default => 'it has recorded no change',
        };
    }

    public function deleteExpired(): void
    {
        $jobs = $this->tables->column(
            'SELECT HEX(u.job_id) FROM (SELECT DISTINCT job_id FROM fujin_undo) u LEFT JOIN fujin_job j ON j.id = u.job_id
             WHERE j.id IS NULL OR ' . self::EXPIRED,
            [$this->settings->undoDays()],
        );
        foreach ($jobs as $job) {
            // By their ids, since a range would lock the gap into which a running job inserts.
            $rows = $this->tables->column('SELECT id FROM fujin_undo WHERE job_id = UNHEX(?)', [$job]);
            foreach (array_chunk($rows, self::DELETED_AT_ONCE) as $ids) {
                $this->tables->execute(
                    'DELETE t FROM fujin_undo t FORCE INDEX (PRIMARY) WHERE id IN (' . implode(',', $ids) . ')',
                );
            }
        }
    }
}
