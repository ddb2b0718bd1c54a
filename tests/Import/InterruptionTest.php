<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Import;

use Fujin\Shuttle\Tests\Support\Gate;
use Fujin\Shuttle\Tests\Support\ImportTestCase;
use Fujin\Shuttle\Tests\Support\PendingWork;
use Fujin\Shuttle\Tests\Support\Result;
use Fujin\Shuttle\Tests\Support\Wait;

/** A run is killed, stopped or loses its connections. */
final class InterruptionTest extends ImportTestCase
{
    private const CELLS = ['categories' => 'Men > Hats', 'tags' => 'New'];
    private const ONE_BATCH_AT_A_TIME = ['--batch-size=10', '--concurrency=1'];

    /** @see https://github.com/shopware/shopware/issues/11666 */
    public function test_a_killed_run_keeps_whole_batches_and_a_rerun_completes_it(): void
    {
        $this->createReferences();
        $rows = self::catalog(100, self::CELLS);
        $gate = new Gate($this->database, 'P-0045');
        $run = $this->start($rows, ...self::ONE_BATCH_AT_A_TIME);
        $gate->awaitArrival();
        $run->signal(SIGKILL);
        Wait::until('the process ends', $run->isTerminated(...));
        $gate->open();
        Wait::until('its connections end', static fn(): bool => $gate->connections() === []);
        $this->assertWholeProducts(40);

        self::assertSame(['created' => 60, 'unchanged' => 40], $this->import($rows)->counts());
        $this->assertWholeProducts(100);
    }

    /** @return iterable<string, array{int}> */
    public static function signals(): iterable
    {
        yield 'Ctrl-C' => [SIGINT];
        yield 'SIGTERM' => [SIGTERM];
    }

    /** @dataProvider signals */
    public function test_a_signal_ends_the_run_at_a_batch_boundary(int $signal): void
    {
        $this->createReferences();
        // A signal is noticed only at the next poll. With this brake, the end is then still half a minute away.
        $this->sql->execute('CREATE TRIGGER brake BEFORE INSERT ON product FOR EACH ROW SET @slept = SLEEP(0.01)');
        $run = $this->start(self::catalog(3_000, self::CELLS), ...self::ONE_BATCH_AT_A_TIME);
        Wait::until('a batch is written', fn(): bool => $this->sql->count('product') > 0);
        $result = (new Result($run->signal($signal)))->expect(Result::FAILED);

        self::assertSame('stopped', $result->get('status'));
        self::assertLessThan(3_000, $result->get('created'));
        self::assertSame(0, $result->get('created') % 10);
        $this->assertWholeProducts($result->get('created'));
    }

    public function test_a_batch_whose_connection_is_killed_is_written_again(): void
    {
        $this->assertSurvivesKilling(static fn(Gate $gate): array => [$gate->awaitArrival()]);
    }

    public function test_a_run_survives_losing_all_its_connections_at_once(): void
    {
        $this->assertSurvivesKilling(static fn(Gate $gate): array => $gate->connections());
    }

    /** @param \Closure(Gate): list<int|string|null> $victims */
    private function assertSurvivesKilling(\Closure $victims): void
    {
        $gate = new Gate($this->database, 'P-0001');
        $run = $this->start(self::catalog(100, self::CELLS), ...self::ONE_BATCH_AT_A_TIME);
        $gate->awaitArrival();
        foreach ($victims($gate) as $connection) {
            $this->sql->execute("KILL {$connection}");
        }
        $gate->open();

        self::assertSame(
            ['created' => 100],
            (new Result($run))
                ->expect(Result::CLEAN)
                ->counts(),
        );
        $this->assertWholeProducts(100);
    }

    /** A row that creates references goes ahead in a batch of its own, which would shift the batch boundaries. */
    private function createReferences(): void
    {
        $this->create('Founder', self::CELLS);
        $this->sql->execute('DELETE FROM product');
        $this->sql->execute('DELETE FROM fujin_pending_work WHERE kind = ?', PendingWork::NEW_PRODUCTS);
    }

    private function assertWholeProducts(int $count): void
    {
        foreach ([
            'product',
            'product_translation',
            'product_category',
            'product_visibility',
            'product_tag',
        ] as $table) {
            self::assertSame($count, $this->sql->count($table), $table);
        }
        self::assertSame([3, 1], [$this->sql->count('category'), $this->sql->count('tag')]);
        self::assertSame(
            [
                PendingWork::CATEGORIES => ['Hats', 'Home', 'Men'],
                PendingWork::NEW_PRODUCTS => array_keys($this->all('id')),
            ],
            (new PendingWork($this->sql))->names(),
        );
    }
}
