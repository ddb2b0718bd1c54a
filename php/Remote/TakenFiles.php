<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Remote;

use Fujin\Shuttle\Job\Job;
use Fujin\Shuttle\Schema\Tables;

/** The files that a profile has imported and that are still at its source, so that none is imported twice. */
final readonly class TakenFiles
{
    /** A folder can seem empty for a while, as when its disk is not mounted. */
    private const DAYS_BEFORE_FORGETTING = 30;

    public function __construct(
        private Tables $tables,
    ) {}

    /** @return array<array-key, string> versions by name */
    public function of(string $profileId): array
    {
        $rows = $this->tables->rows('SELECT name, version FROM fujin_taken_file WHERE profile_id = UNHEX(?)', [
            $profileId,
        ]);

        return array_map(strval(...), array_column($rows, 'version', 'name'));
    }

    public function add(string $profileId, string $name, string $version): void
    {
        $this->tables->execute('REPLACE INTO fujin_taken_file (profile_id, name, version, created_at)
            VALUES (UNHEX(?), ?, ?, UTC_TIMESTAMP(3))', [$profileId, $name, $version]);
    }

    /** For a stopped or failed job that is undone, whose file the next run must not bring back. */
    public function addIfHeldBy(Job $job): void
    {
        $fetched = $job->stats['fetched'] ?? null;
        // Its copy is gone once it has finished, or a later job has fetched a file.
        if ($fetched !== null && $job->profileId !== null && is_file((string) $job->plan?->stored['file'])) {
            $this->add($job->profileId, $fetched['name'], $fetched['version']);
        }
    }

    /** @return bool whether it was known */
    public function forget(string $profileId, string $name): bool
    {
        $sql = 'DELETE FROM fujin_taken_file WHERE profile_id = UNHEX(?) AND name = ?';

        return $this->tables->execute($sql, [$profileId, $name]) > 0;
    }

    /** @param list<string> $present the names that the source has */
    public function forgetLongGone(string $profileId, array $present): void
    {
        $old = $this->tables->column(
            'SELECT name FROM fujin_taken_file
            WHERE profile_id = UNHEX(?) AND created_at < UTC_TIMESTAMP(3) - INTERVAL ? DAY',
            [
                $profileId,
                self::DAYS_BEFORE_FORGETTING,
            ],
        );
        foreach (array_diff($old, $present) as $name) {
            $this->forget($profileId, $name);
        }
    }
}
