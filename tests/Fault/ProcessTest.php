<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Fault;

use Fujin\Shuttle\Tests\Fault\Support\FaultTestCase;
use Fujin\Shuttle\Tests\Support\Result;
use Fujin\Shuttle\Tests\Support\Wait;
use Symfony\Component\Process\Process;

/** The process dies, or cannot write its files. */
final class ProcessTest extends FaultTestCase
{
    private const FATAL_ERROR = 255;

    /** @return iterable<string, array{int}> */
    public static function moreSeeds(): iterable
    {
        return self::seeds('1-4');
    }

    /**
     * @dataProvider moreSeeds
     * @see https://github.com/shopware/shopware/issues/11666
     */
    public function test_a_kill_while_writing(int $seed): void
    {
        $this->untilItHits($seed, function () use ($seed): bool {
            $open = $this->openTransactions();
            if (!self::kill($this->startUntilWriting())) {
                return false;
            }
            $this->rig->awaitQuiet();
            $cutOff = $this->openTransactions() - $open;
            $progress = $this->clean->progress();
            $this->assertRecovers();
            self::log($seed, $this->isTracked ? 'resume' : 'rerun', sprintf('%.0f%%', 100 * $progress), $cutOff);

            // A kill between two transactions is checked too, but is not the one that is looked for.
            return $cutOff > 0;
        });
    }

    /** @dataProvider seeds */
    public function test_a_kill_at_any_moment_and_another_during_the_recovery(int $seed): void
    {
        $this->untilItHits($seed, function (): bool {
            if (!self::kill($this->startUntilAnyMoment())) {
                return false;
            }
            $this->rig->awaitQuiet();
            $job = $this->rig->sql->value('SELECT LOWER(HEX(id)) FROM fujin_job');
            $moment =
                $this->rig->counter('Com_stmt_execute')
                + $this->dice->between(1, intdiv($this->clean->statements, num2: 3));
            $this->await(
                $again = $job === null ? $this->start() : $this->resume((string) $job),
                'Com_stmt_execute',
                $moment,
            );
            self::kill($again);
            $this->rig->awaitQuiet();
            $this->clean->progress();
            $this->assertRecovers();

            return true;
        });
    }

    /** @dataProvider seeds */
    public function test_a_kill_of_a_job_and_another_of_its_undo(int $seed): void
    {
        $this->untilItHits($seed, function (): bool {
            $this->isTracked = true;
            self::kill($this->startUntilWriting());
            $this->rig->awaitQuiet();
            $job = (string) $this->rig->sql->value('SELECT LOWER(HEX(id)) FROM fujin_job');
            $this->resume($job)->wait();

            $undo = fn(): Process => $this->rig->console->startCommand('undo', $job, '-n', '--json');
            $moment = $this->rig->counter('Com_commit') + $this->dice->between(1, 6);
            $this->await($first = $undo(), 'Com_commit', $moment);
            $hits = self::kill($first);
            $this->rig->awaitQuiet();
            $undo()->wait();
            $this->clean->assertProductsAsBefore();

            return $hits;
        });
    }

    /** @dataProvider seeds */
    public function test_a_fatal_error(int $seed): void
    {
        $this->assertDiesBy($seed, SIGWINCH, 'Allowed memory size');
    }

    /** @dataProvider seeds */
    public function test_the_time_limit(int $seed): void
    {
        // By this signal PHP's own timer tells that the time is up.
        $this->assertDiesBy($seed, SIGPROF, 'Maximum execution time');
    }

    /** @dataProvider seeds */
    public function test_a_full_disk(int $seed): void
    {
        $this->untilItHits($seed, function (): bool {
            // Ignored, which a child inherits, so that a write fails as it does on a full disk.
            pcntl_signal(SIGXFSZ, SIG_IGN);
            $run = $this->dice->chance(30) ? $this->start() : $this->startUntilAnyMoment();
            pcntl_signal(SIGXFSZ, SIG_DFL);
            $room = $this->dice->one([0, 100, 1000]);
            (new Process(['prlimit', "--pid={$run->getPid()}", "--fsize={$room}"]))->run();
            $result = new Result($run);
            if (preg_match('/File too large|disk may be full/', $result->output) !== 1) {
                $this->clean->assertSameReport($result);

                return false;
            }
            $result->get('status') === 'finished' ? null : self::assertFailedCleanly($result);
            self::assertSame(
                $result->get('errorFile') !== null,
                is_file($this->rig->folder->path('errors.csv')),
                'no part of an error file',
            );
            $this->clean->progress();
            $this->assertRecovers();

            return true;
        });
    }

    private function assertDiesBy(int $seed, int $signal, string $message): void
    {
        $script = __DIR__ . '/Support/fatal-on-signal.php';
        $this->rig->folder->write('fault.ini', "memory_limit=64M\nauto_prepend_file=\"{$script}\"");
        $environment = ['PHP_INI_SCAN_DIR' => getenv('PHP_INI_SCAN_DIR') . ":{$this->rig->folder->path('')}"];
        $this->untilItHits($seed, function () use ($environment, $signal, $message): bool {
            self::signal($run = $this->startUntilWriting($environment), $signal);
            Wait::until('the process ends', $run->isTerminated(...));
            if ($run->getOutput() !== '') {
                return false;
            }
            self::assertSame(self::FATAL_ERROR, $run->getExitCode(), $run->getErrorOutput());
            self::assertStringContainsString($message, $run->getErrorOutput());
            $this->clean->progress();
            $this->assertRecovers();

            return true;
        });
    }

    /** @return bool false if it had ended by itself */
    private static function kill(Process $run): bool
    {
        self::signal($run, SIGKILL);
        Wait::until('the process ends', $run->isTerminated(...));

        return $run->hasBeenSignaled();
    }

    /** Those that no statement has ended, since the server started. */
    private function openTransactions(): int
    {
        return (
            $this->rig->counter('Com_begin') - $this->rig->counter('Com_commit') - $this->rig->counter('Com_rollback')
        );
    }

    private static function log(int|string ...$cells): void
    {
        $file = getenv('FAULT_LOG');
        if ($file !== false) {
            file_put_contents($file, implode("\t", $cells) . "\n", FILE_APPEND);
        }
    }
}
