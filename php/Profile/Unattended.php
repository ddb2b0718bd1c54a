<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Profile;

use Fujin\Shuttle\Alert\Arrivals;
use Fujin\Shuttle\Push\PushLimits;
use Fujin\Shuttle\Schedule\Timetable;

/** A profile's schedule, pushes and overdue alert: what saving does to them, and what the API shows. */
final readonly class Unattended
{
    public const OPTIONS = ['schedule', 'overdueMinutes', 'pushMaxSize', 'pushesPerMinute', 'pushesWaiting'];

    public function __construct(
        private Timetable $timetable,
        private Arrivals $arrivals,
    ) {}

    public static function scheduleOf(Profile $profile): Fields
    {
        return (new Fields($profile->options->values, 'options.'))->nested('schedule');
    }

    /** @return array{nextRunAt: ?string, schedulerIsLate: bool, isOverdue: bool} */
    public function view(string $profileId): array
    {
        return [...$this->timetable->view($profileId), 'isOverdue' => $this->arrivals->isOverdue($profileId)];
    }

    /** Call it in the transaction that saves the profile, which a wrong value ends. */
    public function follow(Profile $profile): void
    {
        $options = new Fields($profile->options->values, 'options.');
        PushLimits::of($profile);
        $this->timetable->set($profile->id, self::scheduleOf($profile));
        $this->arrivals->expect($profile->id, $options->int('overdueMinutes', 1, 1_000_000));
    }
}
