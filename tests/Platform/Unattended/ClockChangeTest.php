<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Platform\Unattended;

use Fujin\Shuttle\Profile\Fields;
use Fujin\Shuttle\Schedule\Schedule;
use PHPUnit\Framework\TestCase;
use Random\Engine\Mt19937;
use Random\Randomizer;

/** Random schedules against a model that knows nothing of offsets. */
final class ClockChangeTest extends TestCase
{
    public static function setUpBeforeClass(): void
    {
        require_once __DIR__ . '/../../../php/Sandbox/autoload.php';
    }

    /** These change by an hour, by half an hour, and at midnight. */
    public function test_around_each_change_of_clocks_the_runs_are_those_of_someone_who_watches_the_clock(): void
    {
        $random = new Randomizer(new Mt19937(9));
        $pick = static fn(int $of, int $most): array => array_slice(
            $random->shuffleArray(range(0, $of - 1)),
            offset: 0,
            length: $random->getInt(1, $most),
        );
        foreach (['Europe/Berlin', 'America/New_York', 'Australia/Lord_Howe', 'America/Santiago'] as $zone) {
            $changes = (new \DateTimeZone($zone))->getTransitions(strtotime('2026-01-01Z'), strtotime('2028-01-01Z'));
            self::assertCount(5, $changes);
            foreach (array_column(array_slice($changes, offset: 1), 'ts') as $change) {
                foreach ([null, $pick(4, most: 3), [23, ...$pick(23, most: 12)]] as $hours) {
                    $minutes = $pick(60, most: 4);
                    $cron = implode(',', $minutes) . ' ' . implode(',', $hours ?? ['*']) . ' * * *';
                    $schedule = Schedule::of(new Fields(['cron' => $cron, 'timeZone' => $zone]));
                    $expected = self::watch($zone, $change - 86_400, $minutes, $hours);
                    $late = $change + $random->getInt(-3600, 3600);

                    self::assertSame(
                        $expected,
                        $schedule->after($change - 86_400, count($expected)),
                        "{$cron} {$zone}",
                    );
                    $rest = array_filter($expected, static fn(int $run): bool => $run > $late);
                    self::assertSame([min($rest)], $schedule->after($late, count: 1), "{$cron} {$zone} after {$late}");
                }
            }
        }
    }

    /**
     * Looks at the clock each minute for 50 hours.
     *
     * @param list<int> $minutes
     * @param ?list<int> $hours null for all
     * @return list<int>
     */
    private static function watch(string $zone, int $start, array $minutes, ?array $hours): array
    {
        $shown = static fn(int $moment): int => $moment + self::local($moment, $zone)->getOffset();
        $fits = static fn(int $time): bool => (
            in_array(intdiv($time, num2: 60) % 60, $minutes, strict: true)
            && in_array(intdiv($time, num2: 3600) % 24, $hours ?? range(0, end: 23), strict: true)
        );
        [$runs, $furthest] = [[], $shown($start)];
        foreach (range($start + 60, $start + (50 * 3600), step: 60) as $moment) {
            $time = $shown($moment);
            $new = $time > $furthest ? range($furthest + 60, $time, step: 60) : [];
            $furthest = max($furthest, $time);
            array_push($runs, ...array_filter($hours === null ? [$time] : $new, $fits) === [] ? [] : [$moment]);
        }

        return $runs;
    }

    private static function local(int $moment, string $zone): \DateTimeImmutable
    {
        return (new \DateTimeImmutable("@{$moment}"))->setTimezone(new \DateTimeZone($zone));
    }
}
