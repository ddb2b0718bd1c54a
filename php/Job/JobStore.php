<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Job;

use Fujin\Shuttle\Refusal;
use Fujin\Shuttle\Schema\Id;
use Fujin\Shuttle\Schema\StoredRow;
use Fujin\Shuttle\Schema\Tables;

/** Reads and creates jobs. All times are the database's, so the hosts' clocks do not matter. */
final readonly class JobStore
{
    private const SELECT = 'SELECT j.*, LOWER(HEX(j.id)) AS hex, LOWER(HEX(j.profile_id)) AS profile, p.name AS profile_name,
            TIMESTAMPDIFF(MICROSECOND, COALESCE(j.heartbeat_at, j.created_at), UTC_TIMESTAMP(3)) AS silence,
            TIMESTAMPDIFF(MICROSECOND, j.started_at, COALESCE(j.finished_at, UTC_TIMESTAMP(3))) AS duration
        FROM fujin_job j LEFT JOIN fujin_profile p ON p.id = j.profile_id';

    public function __construct(
        private Tables $tables,
    ) {}

    public function find(string $id): ?Job
    {
        return Id::isValid($id) ? $this->where('j.id = UNHEX(?)', [$id])[0] ?? null : null;
    }

    public function get(string $id): Job
    {
        return $this->find($id) ?? throw Refusal::notFound('job', $id);
    }

    /** @return list<Job> */
    public function active(): array
    {
        return $this->where(JobStatus::ACTIVE_SQL, []);
    }

    /** The one whose turn it is. */
    public function activeOf(string $profileId): ?Job
    {
        $first = JobStatus::ACTIVE_SQL . " ORDER BY j.status = 'waiting', j.created_at, j.id LIMIT 1";

        return $this->where("j.profile_id = UNHEX(?) AND {$first}", [$profileId])[0] ?? null;
    }

    /** @return list<Job> newest first */
    public function page(?string $profileId, ?string $status, int $offset, int $limit): array
    {
        [$condition, $values] = self::filter($profileId, $status);

        return $this->where(
            "{$condition} ORDER BY j.created_at DESC, j.id DESC LIMIT {$limit} OFFSET {$offset}",
            $values,
        );
    }

    public function count(?string $profileId, ?string $status): int
    {
        [$condition, $values] = self::filter($profileId, $status);

        return $this->tables->number("SELECT COUNT(*) FROM fujin_job j WHERE {$condition}", $values);
    }

    public function create(string $id, ?string $profileId, Plan $plan, Cursor $cursor): void
    {
        $this->tables->execute("INSERT INTO fujin_job (id, profile_id, status, stats, created_at)
             VALUES (UNHEX(?), UNHEX(?), 'pending', ?, UTC_TIMESTAMP(3))", [
            $id,
            $profileId,
            StoredRow::json(['plan' => $plan->stored, 'cursor' => $cursor]),
        ]);
    }

    /** @return array{string, list<string>} */
    private static function filter(?string $profileId, ?string $status): array
    {
        $given = array_filter(['j.profile_id = UNHEX(?)' => $profileId, 'j.status = ?' => $status], is_string(...));

        return [implode(' AND ', ['TRUE', ...array_keys($given)]), array_values($given)];
    }

    /**
     * @param list<string> $values
     * @return list<Job>
     */
    private function where(string $condition, array $values): array
    {
        $rows = $this->tables->rows(self::SELECT . " WHERE {$condition}", $values);

        return array_map(static fn(array $cells): Job => new Job(new StoredRow($cells)), $rows);
    }
}
