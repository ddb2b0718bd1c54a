<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Fault;

use Fujin\Shuttle\Tests\Fault\Support\FaultTestCase;
use Fujin\Shuttle\Tests\Fault\Support\LossyProxy;
use Fujin\Shuttle\Tests\Support\Result;
use Fujin\Shuttle\Tests\Support\Sql;
use Symfony\Component\Process\Process;

/** The database goes away, or is in the way. */
final class DatabaseTest extends FaultTestCase
{
    /** @dataProvider seeds */
    public function test_a_restart(int $seed): void
    {
        $this->untilItHits($seed, function (): bool {
            $run = $this->dice->chance(70) ? $this->startUntilWriting() : $this->startUntilAnyMoment();
            // Or the run might be over before the script has found the server.
            $hits = self::signal($run, SIGSTOP);
            $this->dice->chance(50) ? $this->rig->sql->execute('SHUTDOWN') : null;
            $this->rig->restartServer(meanwhile: static fn(): bool => self::signal($run, SIGCONT));
            $this->assertSurvivedUnlessAtAnEnd($run);

            return $hits;
        });
    }

    /** @dataProvider seeds */
    public function test_killed_connections(int $seed): void
    {
        $this->untilItHits($seed, function (): bool {
            $run = $this->startUntilAnyMoment();
            for ($killed = 0; $run->isRunning();) {
                $connections = $this->rig->connections();
                foreach ($this->dice->some($connections, least: 1, most: 5) as $connection) {
                    $killed += (int) self::tries(
                        $this->rig->sql,
                        "KILL {$this->dice->one(['CONNECTION', 'QUERY'])} {$connection}",
                    );
                }
                $later = $this->rig->counter('Com_stmt_execute') + $this->dice->between(20, 200);
                $this->await($run, 'Com_stmt_execute', $later);
            }
            $this->assertSurvivedUnlessAtAnEnd($run);

            return $killed > 0;
        });
    }

    /** @dataProvider seeds */
    public function test_commits_without_an_answer(int $seed): void
    {
        $this->untilItHits($seed, function (): bool {
            $proxy = new LossyProxy($this->rig->database);
            $lost = $proxy->serve(
                $run = $this->start(['DATABASE_URL' => $proxy->url]),
                fn(): bool => $this->dice->chance(40),
            );
            $this->assertSurvived($run);

            return $lost > 0;
        });
    }

    /** @dataProvider seeds */
    public function test_a_lock_wait_timeout(int $seed): void
    {
        $this->untilItHits($seed, function (): bool {
            $run = $this->startUntilWriting();
            $other = $this->holdWhatBatchesNeed($run);
            $rollbacks = $this->rig->counter('Com_rollback');
            $this->await($run, 'Com_rollback', $rollbacks + 1);
            $hits = $run->isRunning() && $this->rig->counter('Innodb_row_lock_time_max') >= 1000;
            $other->execute('ROLLBACK');
            $this->assertSurvived($run);

            return $hits;
        });
    }

    /** @dataProvider seeds */
    public function test_a_deadlock(int $seed): void
    {
        $this->untilItHits($seed, function (): bool {
            $run = $this->startUntilWriting();
            $other = $this->holdWhatBatchesNeed($run);
            $deadlocks = $this->rig->counter('Innodb_deadlocks');
            $hasWon = self::tries($other, 'SELECT COUNT(stock) FROM product FOR UPDATE');
            $other->execute('ROLLBACK');
            $this->assertSurvived($run);

            return $hasWon && $this->rig->counter('Innodb_deadlocks') > $deadlocks;
        });
    }

    /** @dataProvider seeds */
    public function test_a_small_max_allowed_packet(int $seed): void
    {
        $this->untilItHits($seed, function (): bool {
            // The file is about 200 kB, and nearly all of it one batch.
            $this->rig->sql->execute('SET GLOBAL max_allowed_packet = 1024 * ' . $this->dice->between(16, 64));
            $this->clean->assertSameReport(new Result($this->start([], '--batch-size=500')));
            $this->clean->assertSameCatalog();

            return true;
        });
    }

    /** The engine may fail for a lost connection only before it writes, and PHP also once all rows are written. */
    private function assertSurvivedUnlessAtAnEnd(Process $run): void
    {
        $result = new Result($run);
        if ($result->get('status') === 'finished') {
            $this->assertSurvived($run);

            return;
        }
        self::assertFailedCleanly($result);
        $isEngines = preg_match('/^(the connection to|cannot connect to) the database/', $result->get('error')) === 1;
        self::assertContains($this->clean->progress(), $isEngines ? [0.0] : [0.0, 1.0], $result->get('error'));
        $this->assertRecovers();
    }

    /** Returns once a batch waits for it. It has written more than a batch does, so the server lets the batch lose. */
    private function holdWhatBatchesNeed(Process $run): Sql
    {
        $other = $this->rig->connect();
        $other->execute('START TRANSACTION');
        $other->execute('SELECT id FROM tax FOR UPDATE');
        $other->execute('INSERT INTO tag (id, name, created_at) SELECT UNHEX(MD5(seq)), seq, NOW() FROM seq_1_to_2000');
        $this->await($run, 'Innodb_row_lock_current_waits', 1);

        return $other;
    }

    /** @return bool false if the connection in question was gone, or the statement lost a deadlock */
    private static function tries(Sql $sql, string $statement): bool
    {
        [$unknownConnection, $deadlock] = [1094, 1213];
        try {
            $sql->execute($statement);
        } catch (\PDOException $error) {
            return in_array($error->errorInfo[1], [$unknownConnection, $deadlock], strict: true) ? false : throw $error;
        }

        return true;
    }
}
