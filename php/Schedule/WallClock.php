<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Schedule;

/**
 * The clocks of a time zone. A reading is a timestamp plus the zone's offset, so as UTC it spells the local time, and
 * counts on without gaps or repeats.
 */
final readonly class WallClock
{
    /** No zone has changed its clocks by more. */
    private const LARGEST_CHANGE = 86_400;

    public function __construct(
        private \DateTimeZone $zone,
    ) {}

    public function reading(int $moment): int
    {
        return $moment + $this->zone->getOffset(new \DateTimeImmutable("@{$moment}"));
    }

    /** The latest reading so far. After the clocks have gone back, it is not the current one. */
    public function furthestReading(int $moment): int
    {
        $change = $this->firstChange($moment - self::LARGEST_CHANGE, $moment);

        return max($this->reading($moment), $this->reading(($change ?? $moment) - 1));
    }

    /** When the clocks first show a reading, or jump over it. */
    public function firstReaching(int $reading): int
    {
        $start = $reading - self::LARGEST_CHANGE;
        $moment = $start + $reading - $this->reading($start);
        $change = $this->firstChange($start, $moment);

        return $change === null ? $moment : max($change, $change + $reading - $this->reading($change));
    }

    /** The first moment after one, and up to another, at which the offset is a new one. */
    public function firstChange(int $after, int $until): ?int
    {
        // The first period is the one that holds at the start.
        $periods = $this->zone->getTransitions($after, $until + 1);
        foreach ($periods === false ? [] : $periods as ['ts' => $start]) {
            if ($start > $after && $start <= $until) {
                return $start;
            }
        }

        return null;
    }
}
