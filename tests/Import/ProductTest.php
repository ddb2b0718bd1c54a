<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Import;

use Fujin\Shuttle\Tests\Support\ImportTestCase;
use Fujin\Shuttle\Tests\Support\Shop;

/** What a product gets without the file saying so, and how a row finds its product. */
final class ProductTest extends ImportTestCase
{
    public function test_a_new_product_gets_the_defaults_of_the_dal(): void
    {
        $this->import("product_number,name,price,stock,active\nA,Oak,119,,\n");

        $defaults = [
            'active' => 1,
            'stock' => 0,
            'available_stock' => 0,
            'is_closeout' => 0,
            'shipping_free' => 0,
            'mark_as_topseller' => 0,
            'min_purchase' => 1,
            'purchase_steps' => 1,
            'max_purchase' => null,
        ];
        self::assertSame(
            [$defaults],
            $this->sql->rows('SELECT ' . implode(', ', array_keys($defaults)) . ' FROM product'),
        );
        self::assertSame('Standard rate', $this->product('A')->tax());
        self::assertSame(1, $this->sql->count('product_translation'));
    }

    public function test_every_version_column_is_live_even_without_an_id(): void
    {
        $this->create('A');

        foreach ([
            '',
            'parent_',
            'product_manufacturer_',
            'product_media_',
            'canonical_product_',
            'cms_page_',
        ] as $prefix) {
            self::assertSame(Shop::live(), $this->product('A')->get("{$prefix}version_id"), $prefix);
        }
    }

    public function test_a_new_id_is_a_uuid_v7(): void
    {
        $this->create('A');

        self::assertMatchesRegularExpression('/^.{12}7.{3}[89ab]/', bin2hex($this->product('A')->id));
    }

    public function test_an_update_sets_updated_at_and_keeps_created_at(): void
    {
        $this->create('A');
        $this->shop->editProduct('A', ['created_at' => '2020-01-01', 'updated_at' => null]);
        $start = gmdate('Y-m-d H:i:s');
        $this->update('A', ['stock' => 3]);

        self::assertSame('2020-01-01 00:00:00.000', $this->product('A')->get('created_at'));
        self::assertGreaterThanOrEqual($start, (string) $this->product('A')->get('updated_at'));
    }

    public function test_available_stock_mirrors_stock_and_sales_stay(): void
    {
        $this->create('A', ['stock' => 7]);
        self::assertSame(['A' => 7], $this->all('available_stock'));

        $this->shop->editProduct('A', ['sales' => 4]);
        $this->update('A', ['stock' => 9]);
        self::assertSame([['A' => 9], ['A' => 4]], [$this->all('available_stock'), $this->all('sales')]);
    }

    /**
     * @testWith ["name"]
     *           ["price"]
     */
    public function test_a_new_product_needs_a_name_and_a_price(string $header): void
    {
        $this->assertRowRefused(self::newProduct('A', [$header => '']), 'row 2', $header);
    }

    public function test_a_new_product_needs_a_tax_where_the_shop_has_no_default(): void
    {
        $this->shop->configure('core.tax.defaultTaxRate', null);

        $this->assertRowRefused(self::newProduct('A', ['tax_rate' => '']), 'row 2', 'tax');
    }

    public function test_new_products_without_a_visibility_give_one_warning(): void
    {
        self::assertStringContainsString(
            'visibility',
            $this->import(self::catalog(3, ['visibility' => '']))->onlyWarning(),
        );
    }

    public function test_numbers_match_as_the_unique_key_does_and_keep_their_spelling(): void
    {
        $this->import([self::newProduct('Bär-1'), self::newProduct('Maß'), self::newProduct('oak')]);
        $result = $this->import("product_number,stock\nBAR-1,1\nmass,2\nOAK,3\n");

        self::assertSame(['updated' => 3], $result->counts());
        self::assertSame(['Bär-1' => 1, 'Maß' => 2, 'oak' => 3], $this->all('stock'));
    }

    /**
     * @testWith [1]
     *           [500]
     */
    public function test_new_numbers_that_the_unique_key_holds_equal_are_one_product(int $batchSize): void
    {
        $rows = [
            self::newProduct('Bär', ['stock' => 1]),
            self::newProduct('bar', ['stock' => 2]),
            self::newProduct('BAR', ['stock' => 3]),
        ];

        self::assertSame(['created' => 1, 'updated' => 2], $this->import($rows, "--batch-size={$batchSize}")->counts());
        self::assertSame(['Bär' => 3], $this->all('stock'));
    }

    public function test_numbers_that_only_look_alike_are_different_products(): void
    {
        $result = $this->import(array_map(self::newProduct(...), ['A-1', 'A1', '007', '7']));

        self::assertSame(['created' => 4], $result->counts());
    }

    /**
     * @testWith [1]
     *           [7]
     *           [500]
     */
    public function test_repeats_of_a_number_apply_in_file_order(int $batchSize): void
    {
        $rows = self::catalog(3);
        for ($round = 1; $round <= 30; ++$round) {
            foreach (array_column(self::catalog(3), 'product_number') as $number) {
                $rows[] = ['product_number' => $number, 'stock' => $round, 'ean' => $round === 20 ? 'last named' : ''];
            }
        }
        $this->import($rows, "--batch-size={$batchSize}", '--concurrency=8');

        self::assertSame([30, 30, 30], array_values($this->all('stock')));
        self::assertSame(['last named'], array_values(array_unique($this->all('ean'))));
    }

    public function test_a_repeat_that_restores_the_stored_value_still_wins(): void
    {
        $this->create('A', ['stock' => 7]);
        $this->import("product_number,stock\nA,1\nA,7\n", '--batch-size=1');

        self::assertSame(['A' => 7], $this->all('stock'));
    }

    public function test_other_versions_of_a_product_are_left_alone(): void
    {
        $this->shop->add('product', ['version_id' => random_bytes(16), 'product_number' => 'A', 'stock' => 1]);
        $this->create('A', ['stock' => 2]);
        $this->update('A', ['stock' => 3]);

        self::assertSame([1, 3], $this->sql->column('SELECT stock FROM product ORDER BY stock'));
    }

    public function test_the_type_is_set_once_or_dropped_where_the_shop_has_none(): void
    {
        $result = $this->import([self::newProduct('A', ['type' => 'digital']), self::newProduct('B')]);

        if (!$this->shop->hasColumn('product', 'type')) {
            self::assertStringContainsString('type', $result->onlyWarning());

            return;
        }
        self::assertSame(['A' => 'digital', 'B' => 'physical'], $this->all('type'));
        $this->assertUnchangedBy("product_number,type\nA,digital\n");
        $this->assertRowRefused(['product_number' => 'A', 'type' => 'physical'], 'row 2, type: ');
        $this->assertRowRefused(self::newProduct('C', ['type' => 'virtual']), 'row 2, type: ', 'virtual');
    }
}
