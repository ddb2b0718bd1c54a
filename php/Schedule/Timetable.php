<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Schedule;

use Fujin\Shuttle\Profile\Fields;
use Fujin\Shuttle\Schema\StoredRow;
use Fujin\Shuttle\Schema\Tables;

/** `fujin_schedule`: when each profile is due next. The time is the database's, so the hosts' clocks do not matter. */
final readonly class Timetable
{
    private const IS_DUE = 'due_at <= UTC_TIMESTAMP()';

    private const SECONDS_UNTIL_LATE = 300;

    public function __construct(
        private Tables $tables,
    ) {}

    public function now(): int
    {
        return $this->tables->number('SELECT UNIX_TIMESTAMP()');
    }

    /** Call it under the profile's lock. An unchanged schedule keeps its due run; a changed one counts from now. */
    public function set(string $profileId, Fields $given): void
    {
        $schedule = Schedule::of($given);
        $stored = $this->row($profileId);
        if ($stored !== null && !Schedule::areSame($schedule, self::scheduleOf($stored))) {
            $this->tables->execute('DELETE FROM fujin_schedule WHERE profile_id = UNHEX(?)', [$profileId]);
            $stored = null;
        }
        if ($stored === null && $schedule !== null) {
            $this->tables->execute('INSERT INTO fujin_schedule SET profile_id = UNHEX(?), definition = ?, due_at = ?, checked_at = UTC_TIMESTAMP()', [
                $profileId,
                StoredRow::json($given->values),
                $this->nextOf($schedule),
            ]);
        }
    }

    /** @return list<string> the profiles that are due, the longest first */
    public function check(): array
    {
        $this->tables->execute('UPDATE fujin_schedule SET checked_at = UTC_TIMESTAMP()');

        return $this->tables->column(
            'SELECT LOWER(HEX(profile_id)) FROM fujin_schedule WHERE ' . self::IS_DUE . ' ORDER BY due_at, profile_id',
        );
    }

    /**
     * Call it under the profile's lock. All runs that were missed are taken with it.
     *
     * @return ?Schedule null if another host has taken the run
     */
    public function takeDueRun(string $profileId): ?Schedule
    {
        $row = $this->row($profileId);
        $schedule = $row !== null && $row->int('is_due') === 1 ? self::scheduleOf($row) : null;
        if ($schedule !== null) {
            $this->tables->execute('UPDATE fujin_schedule SET due_at = ? WHERE profile_id = UNHEX(?)', [
                $this->nextOf($schedule),
                $profileId,
            ]);
        }

        return $schedule;
    }

    /** @return array{nextRunAt: ?string, schedulerIsLate: bool} */
    public function view(string $profileId): array
    {
        $row = $this->row($profileId);
        $next = $row?->time('due_at');

        return [
            'nextRunAt' => $next,
            'schedulerIsLate' => $next !== null && (int) $row?->int('unchecked') > self::SECONDS_UNTIL_LATE,
        ];
    }

    private function nextOf(Schedule $schedule): ?string
    {
        $next = $schedule->after($this->now(), count: 1)[0] ?? null;

        return $next === null ? null : gmdate('Y-m-d H:i:s', $next);
    }

    private function row(string $profileId): ?StoredRow
    {
        $cells =
            $this->tables->rows(
                'SELECT *, ' . self::IS_DUE . ' AS is_due,
                TIMESTAMPDIFF(SECOND, checked_at, UTC_TIMESTAMP()) AS unchecked
            FROM fujin_schedule WHERE profile_id = UNHEX(?)',
                [$profileId],
            )[0] ?? null;

        return $cells === null ? null : new StoredRow($cells);
    }

    private static function scheduleOf(StoredRow $row): ?Schedule
    {
        return Schedule::of(new Fields($row->object('definition')));
    }
}
