<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Platform\Unattended;

use Fujin\Shuttle\Tests\Platform\Job\Support\JobTestCase;
use Fujin\Shuttle\Tests\Support\Csv;
use Fujin\Shuttle\Tests\Support\Gate;
use Fujin\Shuttle\Tests\Support\Wait;
use Symfony\Component\Process\Process;

/** Time passes by moving what the database has stored into the past. */
abstract class UnattendedTestCase extends JobTestCase
{
    /** Never due while a test runs, unless the test makes it so. */
    protected const LEAP_DAY = ['cron' => '30 2 29 2 *', 'timeZone' => 'Europe/Berlin'];

    /** @return list<string> the jobs that it has created */
    protected function tick(): array
    {
        return self::answer($this->startCall('Schedule\Tick::run'));
    }

    protected function makeDue(): void
    {
        $this->sql->execute("UPDATE fujin_schedule SET due_at = '2001-01-01'");
    }

    /**
     * @param string|list<array<string, int|string>> $data
     * @param array<string, mixed> $query
     */
    protected function startPush(string $profile, string|array $data, array $query = [], ?int $missing = 0): Process
    {
        $body = is_string($data) ? $data : Csv::write($data);
        $length = $missing === null ? null : strlen($body) + $missing;

        return $this->startCall(
            'Api\PushApi::push',
            $profile,
            $query,
            $this->folder->write(uniqid(), $body),
            $length,
            'ERP',
        );
    }

    /**
     * @param string|list<array<string, int|string>> $data
     * @param array<string, mixed> $query
     * @param ?int $missing the bytes that are announced and not sent; null for no announcement
     * @return array<array-key, mixed>
     */
    protected function push(string $profile, string|array $data, array $query = [], ?int $missing = 0): array
    {
        return self::answer($this->startPush($profile, $data, $query, $missing));
    }

    /** @return list<string> the jobs that were queued, in their order, until none was left */
    protected function drainQueue(): array
    {
        $jobs = array_values(array_diff($this->takeQueue(), ['hand-over']));
        array_map($this->work(...), $jobs);

        return $jobs === [] ? [] : [...$jobs, ...$this->drainQueue()];
    }

    /** Leaves a job as its worker's death does, long enough ago for the reaper. */
    protected function killWorkerOf(string $job, string $atProduct): void
    {
        $gate = new Gate($this->database, $atProduct);
        $worker = $this->startWorker($job);
        $gate->awaitArrival();
        $worker->signal(SIGKILL);
        Wait::until('the process ends', $worker->isTerminated(...));
        $gate->open();
        Wait::until('its connections end', static fn(): bool => $gate->connections() === []);
        $this->age(11);
    }

    /**
     * Lines calls up behind the profiles' locks, and lets them go at once.
     *
     * @param \Closure(): Process $start
     * @return list<array<array-key, mixed>> their answers
     */
    protected function race(int $count, \Closure $start): array
    {
        $holder = $this->database->server->connect($this->database->name);
        $holder->pdo->beginTransaction();
        $holder->value('SELECT 1 FROM fujin_profile FOR UPDATE');
        $calls = array_map($start, range(1, $count));
        $waiting = "SELECT COUNT(*) FROM information_schema.processlist
            WHERE db = DATABASE() AND id <> CONNECTION_ID() AND info LIKE '%fujin_profile%FOR UPDATE'";
        Wait::until('all wait', fn(): bool => $this->sql->value($waiting) === $count);
        $holder->pdo->commit();

        return array_map(self::answer(...), $calls);
    }
}
