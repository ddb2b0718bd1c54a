<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Platform\Unattended;

use Fujin\Shuttle\Tests\Support\Csv;
use Fujin\Shuttle\Tests\Support\Gate;
use Fujin\Shuttle\Tests\Support\Json;
use Symfony\Component\Process\Process;

final class ScheduleTest extends UnattendedTestCase
{
    public function test_five_hosts_start_one_job_for_all_the_runs_that_were_missed(): void
    {
        $profile = $this->profile(self::catalog(2), ['schedule' => self::LEAP_DAY]);
        $next = $this->api('ProfileApi::get', $profile)['nextRunAt'];
        self::assertStringEndsWith('-02-29T01:30:00+00:00', $next);
        self::assertSame([], $this->tick());

        $this->makeDue();
        $jobs = array_merge(...$this->race(5, fn(): Process => $this->startCall('Schedule\Tick::run')));

        self::assertCount(1, $jobs);
        self::assertSame($jobs, $this->drainQueue());
        self::assertHas(
            ['status' => 'finished', 'startedBy' => ['kind' => 'schedule', 'name' => '30 2 29 2 * Europe/Berlin']],
            $this->job($jobs[0]),
        );
        self::assertSame([[], 2], [$this->tick(), $this->sql->count('product')]);
        self::assertSame($next, $this->api('ProfileApi::get', $profile)['nextRunAt']);
    }

    public function test_runs_that_fall_due_during_a_job_become_one_job_after_it(): void
    {
        $this->profile(self::catalog(2), ['schedule' => self::LEAP_DAY]);
        $this->makeDue();
        [$first] = $this->tick();
        $gate = new Gate($this->database, 'P-0002');
        $worker = $this->startWorker($first);
        $gate->awaitArrival();
        $this->takeQueue();

        $this->makeDue();
        [$second] = $this->tick();
        $this->makeDue();
        self::assertSame([[], []], [$this->tick(), $this->takeQueue()]);
        file_put_contents("{$this->storage}/feed.csv", Csv::write(self::catalog(3)));
        $gate->open();
        self::answer($worker);

        self::assertSame([[$second], 3], [$this->drainQueue(), $this->sql->count('product')]);
    }

    public function test_a_tick_that_fails_before_its_job_is_stored_loses_no_run_and_spares_other_profiles(): void
    {
        $broken = $this->profile(self::catalog(1), ['schedule' => self::LEAP_DAY]);
        $other = $this->save(['transferMode' => 'export', 'options' => ['schedule' => self::LEAP_DAY]]);
        $this->makeDue();
        $this->sql->execute("CREATE TRIGGER full BEFORE INSERT ON fujin_job FOR EACH ROW
            IF NEW.profile_id = UNHEX('{$broken}') THEN SIGNAL SQLSTATE '45000' SET MESSAGE_TEXT = 'disk full'; END IF");

        $failed = $this->startCall('Schedule\Tick::run');
        self::assertNotSame(0, $failed->wait());
        self::assertStringContainsString('disk full', $failed->getOutput());
        self::assertHas(['profileId' => $other, 'hasExportFile' => true], $this->job($this->drainQueue()[0]));

        $this->sql->execute('DROP TRIGGER full');
        self::assertSame($broken, $this->job($this->tick()[0])['profileId']);
    }

    public function test_a_date_runs_once_and_one_that_is_already_past_never(): void
    {
        $options = ['schedule' => ['at' => '2020-01-01 06:00', 'timeZone' => 'UTC']];
        $profile = $this->profile(self::catalog(1), $options);
        self::assertSame([], $this->tick());

        $this->makeDue();
        self::assertCount(1, $this->tick());
        $this->drainQueue();
        $this->save(['id' => $profile, 'options' => $options]);

        self::assertSame([[], null], [$this->tick(), $this->api('ProfileApi::get', $profile)['nextRunAt']]);
    }

    public function test_saving_keeps_a_due_run_unless_the_schedule_is_paused_or_removed(): void
    {
        $profile = $this->profile(self::catalog(1), ['schedule' => self::LEAP_DAY]);
        $runsAfterSaving = function (array $options) use ($profile): int {
            $this->makeDue();
            $this->save(['id' => $profile, 'options' => $options]);

            return count($this->tick());
        };

        self::assertSame(0, $runsAfterSaving(['schedule' => [...self::LEAP_DAY, 'paused' => true]]));
        self::assertSame(0, $runsAfterSaving([]));
        self::assertSame(0, $runsAfterSaving(['schedule' => self::LEAP_DAY]));
        self::assertSame(1, $runsAfterSaving(['schedule' => array_reverse(self::LEAP_DAY), 'lists' => 'add']));
    }

    public function test_a_wrong_value_saves_nothing(): void
    {
        foreach ([['schedule' => '@daily'], ['overdueMinutes' => 0], ['pushMaxSize' => 'big']] as $options) {
            $answer = $this->api('ProfileApi::save', [
                'name' => 'Feed',
                'dataType' => 'product',
                'options' => $options,
            ]);

            self::assertHas(['refused' => 'INVALID', 'field' => 'options.' . key($options)], $answer);
        }
        self::assertSame(0, $this->sql->count('fujin_profile'));
    }

    public function test_the_console_sets_pauses_and_removes_a_schedule_which_travels_in_the_profiles_file(): void
    {
        $profile = $this->save(['options' => ['lists' => 'add']]);
        $schedule = fn(array $options): string => $this->console->output('schedule', $profile, ...$options);
        $options = fn(): array => Json::decode($this->console->output('profile:export', $profile))['options'];

        self::assertStringContainsString(
            '2099-07-01T04:00:00',
            $schedule(['--at=2099-07-01 06:00', '--time-zone=Europe/Berlin']),
        );
        self::assertStringContainsString('paused', $schedule(['--cron=30 2 29 2 *', '--paused']));
        self::assertEquals(['lists' => 'add', 'schedule' => [...self::LEAP_DAY, 'paused' => true]], $options());
        self::assertSame($schedule(['--no-paused']), $this->console->output('schedule'));
        self::assertStringContainsString('-02-29T01:30:00', $schedule([]));
        self::assertSame(['', ['lists' => 'add']], [$schedule(['--remove']), $options()]);
    }

    public function test_the_profile_says_when_no_tick_comes(): void
    {
        $profile = $this->profile(self::catalog(1), ['schedule' => self::LEAP_DAY]);
        $this->sql->execute('UPDATE fujin_schedule SET checked_at = checked_at - INTERVAL 6 MINUTE');
        self::assertTrue($this->api('ProfileApi::get', $profile)['schedulerIsLate']);

        $this->tick();
        self::assertFalse($this->api('ProfileApi::get', $profile)['schedulerIsLate']);
    }
}
