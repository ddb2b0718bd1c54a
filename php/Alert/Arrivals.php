<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Alert;

use Fujin\Shuttle\Event\AlertRaised;
use Fujin\Shuttle\Job\Cursor;
use Fujin\Shuttle\Job\Job;
use Fujin\Shuttle\Job\JobStatus;
use Fujin\Shuttle\Schema\StoredRow;
use Fujin\Shuttle\Schema\Tables;

/** `fujin_arrival`: when each feed that is expected regularly last brought something. */
final readonly class Arrivals
{
    private const IS_OVERDUE = 'arrived_at < UTC_TIMESTAMP(3) - INTERVAL overdue_minutes MINUTE';

    public function __construct(
        private Tables $tables,
        private Alerts $alerts,
    ) {}

    /** @param ?int $minutes null if the profile is not watched. The first wait counts from now. */
    public function expect(string $profileId, ?int $minutes): void
    {
        $find = 'FROM fujin_arrival WHERE profile_id = UNHEX(?)';
        if ($minutes !== null) {
            $this->tables->execute(
                'INSERT INTO fujin_arrival SET profile_id = UNHEX(?), overdue_minutes = ?,
                arrived_at = UTC_TIMESTAMP(3) ON DUPLICATE KEY UPDATE overdue_minutes = ?',
                [$profileId, $minutes, $minutes],
            );

            return;
        }
        // Deleting a missing row would lock the gap, and could deadlock with another profile's insert.
        if ($this->tables->column("SELECT 1 {$find}", [$profileId]) !== []) {
            $this->tables->execute("DELETE {$find}", [$profileId]);
        }
    }

    /** Importing last week's file again is no arrival, nor is a file of which every row fails, or an undo. */
    public function note(Job $ended): void
    {
        $plan = $ended->plan?->stored;
        $counts = $ended->counts();
        $isUseless = $ended->undoes !== null || $counts->failed > 0 && $counts->failed >= $counts->total;
        if ($plan === null || $plan['dryRun'] || $ended->status !== JobStatus::Finished || $isUseless) {
            return;
        }
        $state = hash('xxh128', $plan['export'] === null ? $plan['file'] . Cursor::stateOf($plan['file']) : $ended->id);
        $this->tables->execute('UPDATE fujin_arrival SET arrived_at = UTC_TIMESTAMP(3), reported = 0, file_state = ?
            WHERE profile_id = UNHEX(?) AND NOT file_state <=> ?', [
            $state,
            $ended->profileId,
            $state,
        ]);
    }

    public function isOverdue(string $profileId): bool
    {
        $overdue = 'SELECT COUNT(*) FROM fujin_arrival WHERE profile_id = UNHEX(?) AND ' . self::IS_OVERDUE;

        return $this->tables->number($overdue, [$profileId]) > 0;
    }

    public function reportOverdue(): void
    {
        $overdue = 'SELECT a.*, LOWER(HEX(p.id)) AS hex, p.name FROM fujin_arrival a JOIN fujin_profile p ON p.id = a.profile_id
            WHERE NOT a.reported AND ' . self::IS_OVERDUE;
        foreach ($this->tables->rows($overdue) as $cells) {
            $row = new StoredRow($cells);
            [$id, $since] = [(string) $row->text('hex'), (string) $row->text('arrived_at')];
            $message = sprintf(
                'no run has finished with new data since %s UTC, and one is expected every %d minutes',
                substr($since, offset: 0, length: 16),
                $row->int('overdue_minutes'),
            );
            $alert = new AlertRaised(AlertKind::Overdue, (string) $row->text('name'), $message, $id);
            $this->alerts->raise("overdue {$id} {$since}", $alert);
            $this->tables->execute('UPDATE fujin_arrival SET reported = 1 WHERE profile_id = UNHEX(?) AND arrived_at = ?', [
                $id,
                $since,
            ]);
        }
    }
}
