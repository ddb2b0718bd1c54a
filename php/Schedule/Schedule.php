<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Schedule;

use Fujin\Shuttle\Profile\Fields;
use Fujin\Shuttle\Refusal;

/** When something runs: by a cron expression, or once. It knows no profile. Moments are Unix timestamps. */
final readonly class Schedule
{
    private const KEYS = ['cron', 'at', 'timeZone', 'paused'];

    /**
     * @param string $label such as `0 2 * * * Europe/Berlin`
     * @param Cron|int $when or the one moment
     */
    private function __construct(
        public string $label,
        public bool $paused,
        private Cron|int $when,
    ) {}

    /** @return ?self null if there are no values */
    public static function of(Fields $given): ?self
    {
        if ($given->values === []) {
            return null;
        }
        Refusal::unlessKeysAreKnown(array_keys($given->values), self::KEYS);
        $zone = (string) $given->text('timeZone');
        $clock = self::clockOf($zone);
        [$cron, $date] = [$given->text('cron'), $given->text('at')];
        if (($cron === null) === ($date === null)) {
            throw Refusal::invalid('schedule', 'given either "cron" or "at"');
        }
        $when = $cron === null
            ? $clock->firstReaching(self::readingOf((string) $date))
            : Cron::parse($cron, $clock, time()) ?? throw Refusal::invalid(
                'schedule.cron',
                'a minute, hour, day, month and weekday that can come true, such as "30 2 * * *"',
            );

        return new self(($cron ?? (string) $date) . " {$zone}", $given->flag('paused') ?? false, $when);
    }

    public static function areSame(?self $one, ?self $other): bool
    {
        return [$one?->label, $one?->paused] === [$other?->label, $other?->paused];
    }

    /** @return list<int> the next runs, fewer if there are no more */
    public function after(int $moment, int $count): array
    {
        if ($this->paused) {
            return [];
        }
        if (is_int($this->when)) {
            return $this->when > $moment ? [$this->when] : [];
        }
        $runs = [];
        while (count($runs) < $count) {
            $moment = $this->when->after($moment);
            $runs[] = $moment;
        }

        return $runs;
    }

    /** PHP takes a name such as CET for a fixed offset, which would be an hour off all summer. */
    private static function clockOf(string $name): WallClock
    {
        $isKnown = in_array($name, \DateTimeZone::listIdentifiers(\DateTimeZone::ALL_WITH_BC), strict: true);

        return $isKnown && ($name === 'UTC' || str_contains($name, '/'))
            ? new WallClock(new \DateTimeZone($name))
            : throw Refusal::invalid('schedule.timeZone', 'a time zone such as Europe/Berlin or UTC');
    }

    private static function readingOf(string $date): int
    {
        $text = strtr($date, from: 'T', to: ' ');
        $time = \DateTimeImmutable::createFromFormat('!Y-m-d H:i', $text, new \DateTimeZone('UTC'));

        // PHP would turn 30 February into March.
        return $time !== false && $time->format('Y-m-d H:i') === $text
            ? $time->getTimestamp()
            : throw Refusal::invalid('schedule.at', 'a date and time such as "2027-11-26 06:00"');
    }
}
