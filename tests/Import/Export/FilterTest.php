<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Import\Export;

use Fujin\Shuttle\Tests\Support\ImportTestCase;
use Fujin\Shuttle\Tests\Support\StoredRows;

final class FilterTest extends ImportTestCase
{
    protected function setUp(): void
    {
        parent::setUp();
        $this->import([
            self::newProduct('A', ['categories' => 'Men > Hats', 'manufacturer' => 'Acme', 'tags' => 'New']),
            self::newProduct('B', [
                'categories' => 'Men|Men > Hats',
                'manufacturer' => 'Bolt',
                'visibility' => 'Headless',
            ]),
            self::newProduct('C', [
                'categories' => 'Women',
                'manufacturer' => 'Acme',
                'visibility' => 'Storefront:link',
            ]),
            ['product_number' => 'A.1', 'parent_product_number' => 'A'],
            [
                'product_number' => 'A.2',
                'parent_product_number' => 'A',
                'categories' => 'Women',
                'manufacturer' => 'Bolt',
                'visibility' => 'Headless',
            ],
        ]);
    }

    /**
     * A variant counts by its own value, or else by its parent's.
     *
     * @testWith [["--sales-channel=Storefront"], "A A.1 C"]
     *           [["--sales-channel=headless"], "A.2 B"]
     *           [["--category=Men"], "A A.1 B"]
     *           [["--category=> Home > Women"], "A.2 C"]
     *           [["--manufacturer=Acme"], "A A.1 C"]
     *           [["--manufacturer=Acme", "--category=Men > Hats"], "A A.1"]
     *           [["--manufacturer=Bolt", "--sales-channel=Storefront"], ""]
     * @param list<string> $options
     */
    public function test_filters_narrow_the_products(array $options, string $numbers): void
    {
        self::assertSame($numbers, $this->numbers('--type=inventory', '--batch-size=1', ...$options));
    }

    public function test_each_product_type_is_filtered(): void
    {
        $this->import("product_number,properties\nA,Color:Red\nB,Color:Red\n");

        self::assertSame(
            ['B', 'A.2', 'B'],
            array_map(fn(string $type): string => $this->numbers(
                "--type={$type}",
                '--manufacturer=Bolt',
            ), ['product', 'product_variants', 'product_extra']),
        );
    }

    public function test_a_filter_also_takes_an_id(): void
    {
        $id = bin2hex((new StoredRows($this->sql, 'product_manufacturer'))->id('Bolt'));

        self::assertSame('B', $this->numbers("--manufacturer={$id}"));
    }

    public function test_a_category_export_can_be_one_branch(): void
    {
        self::assertSame(
            ['Men', 'Men > Hats'],
            array_column($this->export('--type=category', '--category=Men'), 'category_path'),
        );
    }

    /**
     * @testWith [{"stock": 5}]
     *           [{"name": "Renamed"}]
     *           [{"tags": "__CLEAR__"}]
     *           [{"advanced_prices": "Always valid (Default):1:5"}]
     * @param array<string, int|string> $cells
     */
    public function test_changed_since_finds_what_is_new_or_changed(array $cells): void
    {
        foreach (['product', 'product_translation', 'product_visibility'] as $table) {
            $this->sql->execute("UPDATE {$table} SET created_at = '2020-01-01', updated_at = NULL");
        }
        $this->import([['product_number' => 'A'] + $cells, self::newProduct('D')]);

        self::assertSame('A D', $this->numbers('--changed-since=2020-01-02'));
    }

    public function test_changed_since_finds_a_changed_cross_selling(): void
    {
        $this->sql->execute("UPDATE product SET created_at = '2020-01-01', updated_at = NULL");
        $row = ['_row_type' => 'CROSS_SELLING', 'product_number' => 'A', 'cross_selling_name' => 'Also'];
        $this->import([$row + ['cross_selling_products' => 'B']], '--type=product_extra');

        self::assertSame('A', $this->numbers('--changed-since=2020-01-02'));
    }

    private function numbers(string ...$options): string
    {
        return implode(' ', array_column($this->export(...$options), 'product_number'));
    }
}
