<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Import;

use Fujin\Shuttle\Tests\Support\Gate;
use Fujin\Shuttle\Tests\Support\ImportTestCase;
use Fujin\Shuttle\Tests\Support\Result;

/** Customers, the merchant and other runs use the shop during an import. */
final class BusyShopTest extends ImportTestCase
{
    private const DEADLOCK = '40001';
    /** As often as Shopware's RetryableQuery tries. */
    private const TRIES = 10;

    /** @see https://github.com/shopware/shopware/issues/6400 */
    public function test_a_second_start_of_the_same_file_is_refused_while_the_first_runs(): void
    {
        $gate = new Gate($this->database, 'P-0001');
        $first = $this->start(self::catalog(3));
        $gate->awaitArrival();

        self::assertSame([], $this->tryImport(self::catalog(3))->expect(Result::ALREADY_RUNNING)->counts());
        self::assertSame(['created' => 1], $this->create('From another file')->counts());
        $gate->open();
        self::assertSame(
            ['created' => 3],
            (new Result($first))
                ->expect(Result::CLEAN)
                ->counts(),
        );
        $this->assertUnchangedBy(self::catalog(3));
    }

    /** @see https://github.com/shopware/shopware/issues/6400 */
    public function test_a_small_stock_file_reads_by_its_own_size_not_the_shops(): void
    {
        $this->import(self::catalog(3_000), '--reindex=none');
        $rowsRead = fn(): int => $this->database->server->counter('Handler_read_next', 'Handler_read_rnd_next');
        $cost = function (int $stock) use ($rowsRead): int {
            $before = $rowsRead();
            $this->import("product_number,stock\nP-0001,{$stock}\nP-0002,{$stock}\nP-0003,{$stock}\n");

            return $rowsRead() - $before;
        };
        $inLargeShop = $cost(1);
        $this->sql->execute("DELETE FROM product WHERE product_number > 'P-0003'");

        self::assertLessThan($cost(2) + 1_500, $inLargeShop);
    }

    /** @see https://github.com/shopware/shopware/issues/19335 */
    public function test_orders_during_an_import_all_succeed_and_no_stock_movement_is_lost(): void
    {
        $this->import(self::catalog(600, ['stock' => 1_000]));
        $run = $this->start(self::catalog(600, ['price' => '20', 'name' => 'Renamed']), '--batch-size=20');
        for ($orders = 0; $run->isRunning(); ++$orders) {
            $run->checkTimeout();
            $this->order(600 - (($orders * 7) % 600), 1 + (($orders * 13) % 600));
        }

        self::assertSame(
            ['updated' => 600],
            (new Result($run))
                ->expect(Result::CLEAN)
                ->counts(),
        );
        self::assertSame(600_000 - (2 * $orders), array_sum($this->all('stock')));
        self::assertSame($this->all('stock'), $this->all('available_stock'));
        self::assertSame(2 * $orders, array_sum($this->all('sales')));
    }

    public function test_an_edit_between_planning_and_writing_is_merged_not_overwritten(): void
    {
        $this->create('B', ['custom.a' => 'old']);
        $this->whileHeldBefore(
            ['product_number' => 'B', 'price' => '20', 'custom.a' => 'new'],
            fn(): Result => $this->update('B', [
                'price.USD' => '30',
                'custom.b' => 'by hand',
            ]),
        );

        self::assertSame(['EUR' => 20.0, 'USD' => 30.0], $this->product('B')->prices()->gross());
        self::assertSame(['a' => 'new', 'b' => 'by hand'], $this->product('B')->customFields());
    }

    public function test_a_product_that_appears_after_planning_is_updated_not_doubled(): void
    {
        $this->whileHeldBefore(self::newProduct('B', ['stock' => 5]), fn(): Result => $this->create('B', [
            'ean' => '1',
        ]));

        self::assertSame([['A' => 0, 'B' => 5], '1'], [$this->all('stock'), $this->product('B')->get('ean')]);
    }

    public function test_a_reference_that_is_deleted_after_planning_is_created_again(): void
    {
        $this->create('C', ['tags' => 'Doomed']);
        $this->whileHeldBefore(self::newProduct('B', ['tags' => 'Doomed']), fn(): mixed => $this->sql->execute(
            'DELETE FROM tag',
        ));

        self::assertSame([['Doomed'], 1], [$this->product('B')->tags(), $this->sql->count('product_tag')]);
    }

    /**
     * Imports a product A and then the row, and acts while the batch of A is open.
     *
     * @param array<string, int|string> $row
     * @param \Closure(): mixed $action
     */
    private function whileHeldBefore(array $row, \Closure $action): void
    {
        $gate = new Gate($this->database, 'A');
        $run = $this->start([self::newProduct('A'), $row], '--batch-size=1', '--concurrency=1');
        $gate->awaitArrival();
        $action();
        $gate->open();

        (new Result($run))->expect(Result::CLEAN);
    }

    /** Moves stock as a checkout does, locking the products in the order of the cart. */
    private function order(int ...$products): void
    {
        for ($try = 1; $try <= self::TRIES; ++$try) {
            try {
                $this->sql->execute('START TRANSACTION');
                foreach ($products as $product) {
                    $this->sql->execute('UPDATE product SET stock = stock - 1, available_stock = stock, sales = sales + 1 WHERE product_number = ?', sprintf(
                        'P-%04d',
                        $product,
                    ));
                }
                $this->sql->execute('COMMIT');

                return;
            } catch (\PDOException $error) {
                $this->sql->execute('ROLLBACK');
                self::assertSame(self::DEADLOCK, $error->getCode(), $error->getMessage());
            }
        }
        self::fail('An order deadlocked on every try');
    }
}
