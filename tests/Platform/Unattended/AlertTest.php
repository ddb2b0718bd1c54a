<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Platform\Unattended;

use Fujin\Shuttle\Tests\Support\Csv;
use Fujin\Shuttle\Tests\Support\Gate;

final class AlertTest extends UnattendedTestCase
{
    public function test_a_scheduled_run_without_its_file_fails_and_alerts_once(): void
    {
        $profile = $this->save(['filePath' => 'missing.csv', 'options' => ['schedule' => self::LEAP_DAY]]);
        $this->makeDue();
        [$job] = $this->tick();

        self::assertHas(['status' => 'error', 'error' => 'there is no file missing.csv'], $this->job($job));
        self::assertEquals(
            [[
                'kind' => 'failed',
                'name' => 'Feed',
                'message' => 'there is no file missing.csv',
                'profileId' => $profile,
                'jobId' => $job,
            ]],
            $this->takeAlerts(),
        );
        $this->ageAlerts(minutes: 120);
        self::assertSame([[], []], [$this->kindsAfterTick(), $this->takeQueue()]);
    }

    public function test_the_same_failure_alerts_again_only_after_an_hour_or_a_success(): void
    {
        $profile = $this->save();
        $alertsOf = function (string|array $data, array $query = []) use ($profile): int {
            $this->push($profile, $data, $query);
            $this->drainQueue();

            return count($this->takeAlerts());
        };

        self::assertSame(0, $alertsOf('{"cut": ', ['dryRun' => true]));
        self::assertSame([1, 0, 1], [$alertsOf('{"cut": '), $alertsOf('{"cut": '), $alertsOf('<cut>')]);
        $this->ageAlerts(minutes: 61);
        self::assertSame([], $this->kindsAfterTick());
        self::assertSame([1, 0, 1], [$alertsOf('{"cut": '), $alertsOf(self::catalog(1)), $alertsOf('{"cut": ')]);
    }

    public function test_a_push_that_trips_a_limit_says_which(): void
    {
        $this->import(self::catalog(100, ['active' => '1']));
        $this->push($this->save(), self::catalog(100, ['active' => '0']));
        $this->drainQueue();

        [$alert] = $this->takeAlerts();
        self::assertSame('limit', $alert['kind']);
        self::assertStringContainsString('deactivate', $alert['message']);
    }

    public function test_an_alert_whose_listener_fails_comes_with_the_next_tick(): void
    {
        $this->push($this->save(), '{"cut": ');
        $this->environment = ['FAULT' => 'listener'];
        $this->drainQueue();
        $this->environment = [];

        self::assertSame([[], ['failed'], []], [$this->takeAlerts(), $this->kindsAfterTick(), $this->kindsAfterTick()]);
    }

    public function test_a_job_without_a_worker_and_one_whose_worker_died_have_stalled(): void
    {
        $profile = $this->save();
        $job = $this->push($profile, self::catalog(1))['jobId'];
        $this->push($profile, self::catalog(1));
        $this->age(10 * 60);
        self::assertSame([], $this->kindsAfterTick());
        $this->age(5 * 60);
        self::assertSame(['stalled'], $this->kindsAfterTick());
        $this->ageAlerts(minutes: 120);
        self::assertSame([], $this->kindsAfterTick());

        $this->killWorkerOf($job, 'P-0001');
        self::assertSame([['stalled'], []], [$this->kindsAfterTick(), $this->kindsAfterTick()]);
    }

    public function test_a_job_that_answers_but_does_not_move_has_stalled(): void
    {
        $job = $this->push($this->save(), self::catalog(1))['jobId'];
        $gate = new Gate($this->database, 'P-0001');
        $worker = $this->startWorker($job);
        $gate->awaitArrival();
        // Frozen, so that only this test moves the job.
        $worker->signal(SIGSTOP);
        $this->tick();

        $this->ageAlerts(minutes: 31);
        $this->sql->execute('UPDATE fujin_job SET processed = processed + 1');
        self::assertSame([], $this->kindsAfterTick());
        $this->ageAlerts(minutes: 31);
        self::assertSame([['stalled'], []], [$this->kindsAfterTick(), $this->kindsAfterTick()]);
    }

    public function test_a_feed_is_overdue_once_and_only_new_usable_data_starts_the_wait_again(): void
    {
        $profile = $this->profile(self::catalog(1), ['overdueMinutes' => 60]);
        $wait = fn(): mixed => $this->sql->execute(
            'UPDATE fujin_arrival SET arrived_at = arrived_at - INTERVAL 40 MINUTE',
        );
        $wait();
        $this->press($profile);
        $wait();
        self::assertSame([], $this->kindsAfterTick());

        $this->press($profile);
        file_put_contents("{$this->storage}/feed.csv", Csv::write(self::catalog(2, ['stock' => 'many'])));
        $this->press($profile);
        file_put_contents("{$this->storage}/feed.csv", Csv::write(self::catalog(3)));
        $this->press($profile, ['dryRun' => true]);
        $wait();
        self::assertSame(['overdue'], $this->kindsAfterTick());
        $this->sql->execute('DELETE FROM fujin_alert');
        self::assertSame([[], true], [$this->kindsAfterTick(), $this->api('ProfileApi::get', $profile)['isOverdue']]);

        $this->press($profile);
        $wait();
        self::assertSame([[], false], [$this->kindsAfterTick(), $this->api('ProfileApi::get', $profile)['isOverdue']]);
        $wait();
        self::assertSame(['overdue'], $this->kindsAfterTick());
    }

    /** @return list<string> */
    private function kindsAfterTick(): array
    {
        $this->tick();

        return array_column($this->takeAlerts(), 'kind');
    }

    private function ageAlerts(int $minutes): void
    {
        $this->sql->execute("UPDATE fujin_alert SET noted_at = noted_at - INTERVAL {$minutes} MINUTE");
    }
}
