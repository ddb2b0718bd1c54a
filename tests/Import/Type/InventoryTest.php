<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Import\Type;

use Fujin\Shuttle\Tests\Support\ImportTestCase;
use Fujin\Shuttle\Tests\Support\Orders;
use Fujin\Shuttle\Tests\Support\PendingWork;

final class InventoryTest extends ImportTestCase
{
    protected const TYPE = 'inventory';

    protected function setUp(): void
    {
        parent::setUp();
        $this->import([
            self::newProduct('A', ['stock' => 7, 'ean' => '0111', 'price.DKK' => '80', 'list_price' => '20']),
            self::newProduct('B', ['stock' => 7, 'ean' => '111']),
        ], '--type=product');
    }

    public function test_it_sets_stock_and_available_stock_and_owes_only_what_changed(): void
    {
        $work = new PendingWork($this->sql);
        $work->settle();

        self::assertSame(
            ['updated' => 1, 'unchanged' => 1],
            $this->import("product_number,stock\na,-2\nB,7\n")->counts(),
        );
        self::assertSame([['A' => -2, 'B' => 7], ['A' => -2, 'B' => 7]], [
            $this->all('stock'),
            $this->all('available_stock'),
        ]);
        self::assertSame([PendingWork::PRODUCTS => ['A']], $work->names());
    }

    public function test_a_price_is_optional_and_keeps_the_other_prices(): void
    {
        $this->import("product_number,stock,price\nA,,11.9\nB,1,\n");

        $prices = $this->product('A')->prices();
        self::assertSame([[11.9, 10.0, true], 20.0], [$prices->amount(), $prices->amount(part: 'listPrice')[0]]);
        self::assertSame(['DKK' => 80.0, 'EUR' => 11.9], $prices->gross());
        self::assertSame([['A' => 7, 'B' => 1], ['EUR' => 10.0]], [
            $this->all('stock'),
            $this->product('B')->prices()->gross(),
        ]);
    }

    public function test_a_variant_gets_its_own_stock_and_a_price_by_its_parents_tax(): void
    {
        $this->shop->addVariant('A.1', 'A');
        $this->import("product_number,stock,price\nA.1,3,119\n");

        self::assertSame(['A' => 7, 'A.1' => 3, 'B' => 7], $this->all('stock'));
        self::assertSame([119.0, 100.0, true], $this->product('A.1')->prices()->amount());
    }

    /**
     * @testWith ["product_number", "Z"]
     *           ["product_number", ""]
     *           ["stock", "abc"]
     *           ["stock", "2147483648"]
     *           ["stock", "__CLEAR__"]
     *           ["price", "__CLEAR__"]
     */
    public function test_a_bad_row_changes_and_creates_nothing(string $column, string $cell): void
    {
        $row = [$column => $cell] + ['product_number' => 'A', 'stock' => 1, 'price' => 5];

        $this->assertRowRefused($row, "row 2, {$column}: ");
    }

    public function test_other_product_columns_are_not_written(): void
    {
        $this->assertUnchangedBy("product_number,stock,name,active\nA,7,Renamed,0\n");
    }

    public function test_the_last_repeat_wins(): void
    {
        $this->import("product_number,stock\nA,1\nB,2\na,7\nB,3\n", '--batch-size=1');

        self::assertSame(['A' => 7, 'B' => 3], $this->all('stock'));
    }

    public function test_an_ean_matches_as_text(): void
    {
        $this->import("ean,stock\n0111,1\n 111 ,2\n", '--match-by=ean');

        self::assertSame(['A' => 1, 'B' => 2], $this->all('stock'));
    }

    public function test_an_ean_that_fits_no_product_or_several_fails_its_row(): void
    {
        $this->create('C', ['ean' => '111']);
        $errors = $this->tryImport("ean,stock\n111,1\n999,2\n,3\n0111,4\n", '--match-by=ean')->errors();

        self::assertSame([2, 3, 4], array_keys($errors));
        self::assertStringStartsWith('row 2, ean: "111" ', $errors[2]);
        self::assertSame(['A' => 4, 'B' => 7, 'C' => 0], $this->all('stock'));
    }

    public function test_the_column_that_is_not_the_key_renames_nothing(): void
    {
        $this->import("product_number,ean,stock\nERP-1,0111,1\n", '--match-by=ean');
        $this->import("product_number,ean,stock\nB,999,2\n");

        self::assertSame([['A' => 1, 'B' => 2], ['A' => '0111', 'B' => '111']], [
            $this->all('stock'),
            $this->all('ean'),
        ]);
    }

    public function test_matching_by_ean_needs_that_column(): void
    {
        $this->importWithoutWrites("product_number,stock\nA,1\n", '--match-by=ean')->expectFailure('ean');
    }

    public function test_a_type_without_products_does_not_match_by_ean(): void
    {
        $file = "product_number,ean,stock\nA,111,1\n";

        $this->importWithoutWrites($file, '--type=category', '--match-by=ean')->expectFailure('--match-by');
    }

    /**
     * @testWith ["inventory"]
     *           ["product"]
     */
    public function test_open_orders_can_be_subtracted(string $type): void
    {
        $orders = new Orders($this->sql);
        $orders->place('A', 1);
        $orders->place('A', 2, 'in_progress');
        $orders->place('A', 10, 'completed');
        $orders->place('A', 20, 'cancelled');
        $orders->place('A', 40, version: random_bytes(16));
        $file = "product_number,stock\nA,100\nB,100\n";
        $this->import($file, "--type={$type}", '--stock=minus-open-orders');

        self::assertSame([['A' => 97, 'B' => 100], ['A' => 97, 'B' => 100]], [
            $this->all('stock'),
            $this->all('available_stock'),
        ]);
        $this->assertUnchangedBy($file, "--type={$type}", '--stock=minus-open-orders');
    }

    public function test_open_orders_count_only_on_request_and_only_once(): void
    {
        (new Orders($this->sql))->place('A', 2);

        $this->assertUnchangedBy("product_number,stock\nA,7\n");
        $this->assertUnchangedBy("product_number,stock,price\nA,,10\n", '--stock=minus-open-orders');
        $this->import("product_number,stock\nA,7\nA,7\n", '--stock=minus-open-orders');
        self::assertSame(5, $this->product('A')->get('stock'));
    }

    /** @see https://github.com/shopware/shopware/issues/6400 */
    public function test_a_small_file_reads_by_its_own_size_not_the_shops(): void
    {
        $this->import(self::catalog(2_000), '--type=product', '--reindex=none');
        $rowsRead = fn(): int => $this->database->server->counter('Handler_read_next', 'Handler_read_rnd_next');
        $cost = function (string $rows) use ($rowsRead): int {
            $before = $rowsRead();
            $this->import("product_number,stock,price\n{$rows}", '--stock=minus-open-orders');

            return $rowsRead() - $before;
        };
        $idle = $cost('');

        self::assertLessThan(1_500, $cost("P-0001,1,1\nP-0002,2,2\nP-0003,3,3\n") - $idle);
    }
}
