<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Api;

use Fujin\Shuttle\Profile\Fields;
use Fujin\Shuttle\Profile\ProfileStore;
use Fujin\Shuttle\Refusal;
use Fujin\Shuttle\Schedule\Schedule;
use Fujin\Shuttle\Schedule\Timetable;

/** What the API knows about schedules beyond a profile's options. */
final readonly class ScheduleApi
{
    private const NEXT_RUNS = 5;

    public function __construct(
        private Timetable $timetable,
        private ProfileStore $profiles,
    ) {}

    /** @return array{runs: list<string>} of a schedule that need not be saved */
    public function nextRuns(Fields $query): array
    {
        $runs = (Schedule::of($query) ?? $query->missing('cron'))->after($this->timetable->now(), self::NEXT_RUNS);

        return ['runs' => array_map(static fn(int $moment): string => gmdate(DATE_ATOM, $moment), $runs)];
    }

    /** For a caller who may edit but not run: with a schedule, they would run the profile all the same. */
    public function refuseChange(Fields $definition): void
    {
        if (!$definition->has('options')) {
            return;
        }
        $stored = new Fields($this->profiles->find((string) $definition->id('id'))?->options->values ?? []);
        [$before, $after] = [$stored->nested('schedule'), $definition->nested('options')->nested('schedule')];
        if (!Schedule::areSame(Schedule::of($before), Schedule::of($after))) {
            throw new Refusal('FORBIDDEN', 403, 'changing a schedule needs the privilege fujin_shuttle:run too');
        }
    }
}
