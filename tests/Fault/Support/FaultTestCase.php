<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Fault\Support;

use Fujin\Shuttle\Tests\Shop\Derived\Dice;
use Fujin\Shuttle\Tests\Support\Result;
use PHPUnit\Framework\TestCase;
use Symfony\Component\Process\Process;

/** A test is one fault. Its seed picks the moment, by the work that the server has done rather than by the clock. */
abstract class FaultTestCase extends TestCase
{
    /** On a busy machine, a run can end before its fault arrives. */
    private const ATTEMPTS = 30;

    /** About as long as a batch takes. */
    private const JITTER_MICROSECONDS = 4000;

    /** @var ?array{Rig, CleanRun} */
    private static ?array $shared = null;

    protected Rig $rig;
    protected CleanRun $clean;
    protected Dice $dice;

    /** Whether the run is a job. An odd seed makes it one. */
    protected bool $isTracked;

    /** @var list<Process> */
    private array $processes = [];

    /** @return iterable<string, array{int}> */
    public static function seeds(string $quick = '1'): iterable
    {
        $given = getenv('FAULT_SEEDS');
        $ends = array_map(intval(...), explode('-', $given === false ? $quick : $given));
        foreach (range($ends[0], end($ends)) as $seed) {
            yield "seed {$seed}" => [$seed];
        }
    }

    protected function setUp(): void
    {
        self::$shared ??= [$rig = new Rig(), new CleanRun($rig)];
        [$this->rig, $this->clean] = self::$shared;
    }

    protected function tearDown(): void
    {
        array_map(static fn(Process $process): ?int => $process->stop(timeout: 0), $this->processes);
        $this->processes = [];
    }

    /**
     * Repeats a fault on a fresh shop until it has hit.
     *
     * @param \Closure(): bool $attempt tells whether it has
     */
    protected function untilItHits(int $seed, \Closure $attempt): void
    {
        $this->dice = new Dice(crc32("{$this->getName(false)} {$seed}"));
        $this->isTracked = ($seed % 2) === 1;
        for ($attempts = 0; $attempts < self::ATTEMPTS; ++$attempts) {
            $this->rig->reset();
            if ($attempt()) {
                return;
            }
        }
        self::fail('The fault has missed each run');
    }

    /** @param array<string, string> $environment */
    protected function start(array $environment = [], string ...$options): Process
    {
        $arguments = [...$this->clean->arguments(), ...($this->isTracked ? ['--track'] : []), ...$options];

        return $this->processes[] = $this->rig->console->with($environment)->start('--json', ...$arguments);
    }

    /** @param array<string, string> $environment */
    protected function startUntilWriting(array $environment = []): Process
    {
        return $this->startUntil('Com_commit', $this->dice->between(1, $this->clean->commits - 1), $environment);
    }

    protected function startUntilAnyMoment(): Process
    {
        return $this->startUntil('Com_stmt_execute', $this->dice->between(1, $this->clean->statements));
    }

    /** Returns once the server's counter has reached the value, or the run has ended. */
    protected function await(Process $run, string $counter, int $value): void
    {
        while ($this->rig->counter($counter) < $value && $run->isRunning()) {
            $run->checkTimeout();
            usleep(500);
        }
        usleep($this->dice->between(0, self::JITTER_MICROSECONDS));
    }

    /** @return bool false if the run has ended */
    protected static function signal(Process $run, int $signal): bool
    {
        $pid = $run->getPid();

        return $pid !== null && posix_kill($pid, $signal);
    }

    /** A run that has outlived its fault. Without a ledger, a batch whose commit got no answer counts as unchanged. */
    protected function assertSurvived(Process $run): void
    {
        $result = (new Result($run))->expect(Result::BAD_ROWS);
        $this->isTracked ? $this->clean->assertSameReport($result) : null;
        $this->clean->assertSameCatalog();
    }

    /** With a line of its own that names the cause. */
    protected static function assertFailedCleanly(Result $result): void
    {
        self::assertStringContainsString("\nerror: {$result->expect(Result::FAILED)->get('error')}", $result->output);
    }

    /** After a run that has died or failed: resumes its job, or else runs it again. */
    protected function assertRecovers(): void
    {
        $this->rig->awaitQuiet();
        $job = $this->rig->sql->value("SELECT LOWER(HEX(id)) FROM fujin_job WHERE status <> 'finished'");
        $job === null
            ? (new Result($this->start()))->expect(Result::BAD_ROWS)
            : $this->clean->assertSameReport(new Result($this->resume((string) $job)));
        $this->clean->assertSameCatalog();
    }

    protected function resume(string $job): Process
    {
        return $this->processes[] = $this->rig->console->startCommand('resume', $job, '--json');
    }

    /** @param array<string, string> $environment */
    private function startUntil(string $counter, int $more, array $environment = []): Process
    {
        $value = $this->rig->counter($counter) + $more;
        $this->await($run = $this->start($environment), $counter, $value);

        return $run;
    }
}
