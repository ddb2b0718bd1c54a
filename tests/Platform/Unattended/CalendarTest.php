<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Platform\Unattended;

use Fujin\Shuttle\Profile\Fields;
use Fujin\Shuttle\Refusal;
use Fujin\Shuttle\Schedule\Schedule;
use PHPUnit\Framework\TestCase;

/** Which moments a schedule means. */
final class CalendarTest extends TestCase
{
    public static function setUpBeforeClass(): void
    {
        require_once __DIR__ . '/../../../php/Sandbox/autoload.php';
    }

    /** @return iterable<string, array{array<string, string>, string, list<string>}> */
    public static function runsInBerlin(): iterable
    {
        yield 'a time that spring skips runs when the clocks jump' => [
            ['cron' => '30 2 * * *'],
            '2027-03-27 00:00+01:00',
            ['03-27 02:30+01:00', '03-28 03:00+02:00', '03-29 02:30+02:00'],
        ];
        yield 'a time that autumn repeats runs once' => [
            ['cron' => '30 2 * * *'],
            '2027-10-30 00:00+02:00',
            ['10-30 02:30+02:00', '10-31 02:30+02:00', '11-01 02:30+01:00'],
        ];
        yield 'also if its job started late, in the repeated hour' => [
            ['cron' => '30 2 * * *'],
            '2027-10-31 02:10+01:00',
            ['11-01 02:30+01:00', '11-02 02:30+01:00', '11-03 02:30+01:00'],
        ];
        yield 'an hourly run keeps its pace in autumn' => [
            ['cron' => '30 * * * *'],
            '2027-10-31 02:00+02:00',
            ['10-31 02:30+02:00', '10-31 02:30+01:00', '10-31 03:30+01:00'],
        ];
        yield 'and in spring' => [
            ['cron' => '@hourly'],
            '2027-03-28 00:30+01:00',
            ['03-28 01:00+01:00', '03-28 03:00+02:00', '03-28 04:00+02:00'],
        ];
        yield 'lists may mix steps and ranges in any order' => [
            ['cron' => '50,0-10/10 18,6 * * *'],
            '2027-01-25 06:05+01:00',
            ['01-25 06:10+01:00', '01-25 06:50+01:00', '01-25 18:00+01:00'],
        ];
        yield 'a day and a weekday each count' => [
            ['cron' => '0 6 1 * fri'],
            '2027-01-25 00:00+01:00',
            ['01-29 06:00+01:00', '02-01 06:00+01:00', '02-05 06:00+01:00'],
        ];
        yield 'a date is one run' => [['at' => '2027-07-01T06:00'], '2027-01-01 00:00Z', ['07-01 06:00+02:00']];
        yield 'also in the missing hour' => [['at' => '2027-03-28 02:30'], '2027-01-01 00:00Z', ['03-28 03:00+02:00']];
        yield 'and none once it has come' => [['at' => '2027-07-01 06:00'], '2027-07-01 06:00+02:00', []];
        yield 'a paused schedule has none' => [['cron' => '@daily', 'paused' => 'true'], '2027-01-01 00:00Z', []];
    }

    /**
     * @dataProvider runsInBerlin
     * @param array<string, string> $given
     * @param list<string> $expected
     */
    public function test_the_next_runs(array $given, string $after, array $expected): void
    {
        $runs = Schedule::of(new Fields([...$given, 'timeZone' => 'Europe/Berlin']))->after(
            strtotime($after),
            count: 3,
        );

        $local = static fn(int $run): string => (new \DateTimeImmutable("@{$run}"))
            ->setTimezone(new \DateTimeZone('Europe/Berlin'))
            ->format('m-d H:iP');
        self::assertSame($expected, array_map($local, $runs));
    }

    /** @return iterable<array{array<string, string>, string}> */
    public static function wrongSchedules(): iterable
    {
        foreach ([
            'nightly',
            '* * * *',
            '* * * * * *',
            '60 * * * *',
            '*/0 * * * *',
            '0 5,22-2 * * *',
            '0 0 30 2 *',
            '0 0 30 2 ?',
        ] as $cron) {
            yield [['cron' => $cron], 'schedule.cron must be'];
        }
        foreach (['2027-02-30 06:00', '2027-07-01', '2027-07-01 06:00+02:00', 'tomorrow'] as $date) {
            yield [['at' => $date], 'schedule.at must be'];
        }
        foreach (['', 'Berlin', 'CET', '+01:00'] as $zone) {
            yield [['cron' => '@daily', 'timeZone' => $zone], 'schedule.timeZone must be'];
        }
        yield [['cron' => '@daily', 'at' => '2027-07-01 06:00'], 'either'];
        yield [[], 'either'];
        yield [['cron' => '@daily', 'pause' => 'true'], 'pause must be left out'];
    }

    /**
     * @dataProvider wrongSchedules
     * @param array<string, string> $given
     */
    public function test_a_wrong_schedule_is_refused(array $given, string $message): void
    {
        $this->expectException(Refusal::class);
        $this->expectExceptionMessage($message);

        Schedule::of(new Fields($given + ['timeZone' => 'UTC']));
    }
}
