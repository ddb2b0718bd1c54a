<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Platform\Job;

use Fujin\Shuttle\Tests\Platform\Job\Support\JobTestCase;
use Fujin\Shuttle\Tests\Support\Csv;
use Fujin\Shuttle\Tests\Support\Engine;
use Fujin\Shuttle\Tests\Support\Gate;
use Fujin\Shuttle\Tests\Support\Wait;
use Symfony\Component\Process\Process;

/** One job a profile, and what becomes of a job whose worker is gone. */
final class GuardTest extends JobTestCase
{
    public function test_twenty_simultaneous_starts_give_one_job(): void
    {
        $profile = $this->profile(self::catalog(3), ['syncRowThreshold' => 0]);
        // They all line up behind this lock, having seen no job yet.
        $holder = $this->database->server->connect($this->database->name);
        $holder->pdo->beginTransaction();
        $holder->value('SELECT 1 FROM fujin_profile FOR UPDATE');
        $starts = array_map(
            fn(): Process => $this->startCall('Api\RunApi::run', $profile, [], 'user'),
            range(1, end: 20),
        );
        $waiting = "SELECT COUNT(*) FROM information_schema.processlist
                    WHERE db = DATABASE() AND id <> CONNECTION_ID() AND info REGEXP 'FOR UPDATE|INSERT INTO fujin_job'";
        Wait::until('all twenty wait', fn(): bool => $this->sql->value($waiting) === 20);
        $holder->pdo->commit();
        $answers = array_map(self::answer(...), $starts);

        self::assertSame(array_fill(0, count: 19, value: 'ALREADY_RUNNING'), array_column($answers, 'refused'));
        self::assertSame(array_values(array_unique(array_column($answers, 'jobId'))), $this->takeQueue());
        self::assertSame(1, $this->sql->count('fujin_job'));
    }

    public function test_a_start_that_waits_for_an_upload_takes_the_new_file(): void
    {
        $profile = $this->profile(self::catalog(3), ['syncRowThreshold' => 0]);
        file_put_contents("{$this->storage}/new.csv", Csv::write(self::catalog(5)));
        $upload = $this->database->server->connect($this->database->name);
        $upload->pdo->beginTransaction();
        $upload->execute("UPDATE fujin_profile SET file_path = 'new.csv'");
        $start = $this->startCall('Api\RunApi::run', $profile, [], 'user');
        $waiting = "SELECT COUNT(*) FROM information_schema.processlist
                    WHERE db = DATABASE() AND id <> CONNECTION_ID() AND info LIKE '%fujin_profile%FOR UPDATE'";
        Wait::until('it waits', fn(): bool => $this->sql->value($waiting) === 1);
        $upload->pdo->commit();

        $this->work(self::answer($start)['jobId']);

        self::assertSame(5, $this->sql->count('product'));
    }

    /** @see https://github.com/shopware/shopware/issues/11666 */
    public function test_a_killed_workers_job_is_reaped_and_the_profile_runs_again(): void
    {
        [$profile, $job, $gate, $worker] = $this->heldAfterFortyRows();
        $worker->signal(SIGKILL);
        Wait::until('the process ends', $worker->isTerminated(...));
        $gate->open();
        Wait::until('its connections end', static fn(): bool => $gate->connections() === []);
        $this->age(11);
        $this->takeQueue();

        $this->work($job);
        self::assertSame(['error', 40], [
            $this->sql->value('SELECT status FROM fujin_job'),
            $this->sql->count('product'),
        ]);
        self::assertSame(['hand-over'], $this->takeQueue());
        self::assertHas(['processed' => 40, 'progress' => 40], $this->job($job));
        self::assertStringContainsString('worker died', $this->job($job)['error']);

        $this->work($again = $this->press($profile));
        self::assertHas(['created' => 60, 'noChange' => 40], $this->job($again)['stats']);
    }

    public function test_a_silent_worker_that_holds_its_lock_gets_time_and_writes_no_more_once_reaped(): void
    {
        [$profile, $job, $gate, $worker] = $this->heldAfterFortyRows();
        $this->freeze($worker);
        $this->age(60);
        self::assertHas(['refused' => 'ALREADY_RUNNING'], $this->api('RunApi::run', $profile, [], 'user'));

        $this->age(600);
        $again = $this->press($profile);
        $reaped = $this->job($job);
        self::assertSame('error', $reaped['status']);
        // Its batch is whole now, and lacks only the commit.
        $gate->open();
        $worker->signal(SIGCONT);

        self::assertSame('error', self::answer($worker)['status']);
        self::assertSame([40, $reaped], [$this->sql->count('product'), $this->job($job)]);
        $this->work($again);
        self::assertSame(['finished', 100], [$this->job($again)['status'], $this->sql->count('product')]);
    }

    public function test_a_worker_without_its_job_writes_no_derived_data(): void
    {
        $this->import([self::newProduct('A')], '--reindex=none');
        $keywords = fn(): int => $this->sql->count('product_search_keyword');
        $reindex = ['reindex' => ['check' => false]];
        $reaped = ['job' => ['id' => md5('gone'), 'lockToken' => md5('former')]];

        self::assertSame(['stopped', 0], [Engine::run($this->database, $reindex + $reaped), $keywords()]);
        self::assertSame('finished', Engine::run($this->database, $reindex));
        self::assertGreaterThan(0, $keywords());
    }

    public function test_a_frozen_worker_does_not_keep_the_lock_of_its_file(): void
    {
        [$profile, , $gate, $worker] = $this->heldAfterFortyRows();
        $this->freeze($worker);
        $this->age(601);
        $gate->open();
        // Rows that its open transaction does not hold.
        $this->profile([self::newProduct('OTHER')]);
        $this->work($again = $this->press($profile));

        self::assertHas(['status' => 'finished', 'error' => null], $this->job($again));
    }

    public function test_a_worker_that_loses_its_connection_takes_its_lock_again(): void
    {
        [, $job, $gate, $worker] = $this->heldAfterFortyRows();
        $holder = fn(): int => (int) $this->sql->value('SELECT IS_USED_LOCK(lock_token) FROM fujin_job');
        $first = $holder();
        $this->sql->execute("KILL {$first}");
        Wait::until('it is back', static fn(): bool => !in_array($holder(), [0, $first], strict: true));
        $gate->open();
        self::answer($worker);

        self::assertHas(['status' => 'finished', 'processed' => 100], $this->job($job));
    }

    public function test_a_job_that_waits_in_a_busy_queue_is_not_lost(): void
    {
        $profile = $this->profile(self::catalog(3), ['syncRowThreshold' => 0]);
        $job = $this->press($profile);
        $this->takeQueue();
        $this->age(86_400);

        self::assertHas(['status' => 'pending', 'waitsForWorker' => true], $this->job($job));
        self::assertSame(1, $this->api('ShopApi::status')['waitingJobs']);
        self::assertHas(
            ['refused' => 'ALREADY_RUNNING', 'jobId' => $job],
            $this->api('RunApi::run', $profile, [], 'user'),
        );
        self::assertSame([$job], $this->takeQueue(), 'its message may be lost, so it is sent again');
        $this->work($job);
        self::assertHas(['status' => 'finished', 'waitsForWorker' => false], $this->job($job));
    }

    public function test_a_profile_with_an_active_job_keeps_its_file_and_cannot_be_deleted(): void
    {
        $profile = $this->profile(self::catalog(3), ['syncRowThreshold' => 0]);
        $job = $this->press($profile);
        $upload = $this->folder->write('new.csv', "product_number\nA\n");

        self::assertHas(['refused' => 'ALREADY_RUNNING'], $this->api('FileApi::upload', $profile, 'new.csv', $upload));
        self::assertHas(['refused' => 'ALREADY_RUNNING'], $this->api('ProfileApi::delete', $profile));
        self::assertSame([], glob("{$this->storage}/uploads/*/*"));

        $this->work($job);
        $this->api('ProfileApi::delete', $profile);
        self::assertHas(['status' => 'finished', 'profileId' => null], $this->job($job));
    }

    /** @return array{string, string, Gate, Process} the profile, its job, and the worker that the gate holds */
    private function heldAfterFortyRows(): array
    {
        $profile = $this->profile(self::catalog(100), self::ONE_BATCH_AT_A_TIME);
        $job = $this->press($profile);
        $gate = new Gate($this->database, 'P-0045');
        $worker = $this->startWorker($job);
        $gate->awaitArrival();
        Wait::until(
            'the progress is stored',
            fn(): bool => $this->sql->value('SELECT processed FROM fujin_job') === 40,
        );

        return [$profile, $job, $gate, $worker];
    }

    private function freeze(Process $worker): void
    {
        $worker->signal(SIGSTOP);
        $state = "/proc/{$worker->getPid()}/status";
        Wait::until('it is frozen', static fn(): bool => str_contains(file_get_contents($state), '(stopped)'));
    }
}
