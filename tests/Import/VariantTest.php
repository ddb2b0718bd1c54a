<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Import;

use Fujin\Shuttle\Tests\Support\ImportTestCase;
use Fujin\Shuttle\Tests\Support\Json;
use Fujin\Shuttle\Tests\Support\Snapshot;

/** A product file meets a family that was made in the admin. */
final class VariantTest extends ImportTestCase
{
    protected function setUp(): void
    {
        parent::setUp();
        $this->create('A', ['price' => '107', 'tax_rate' => '7']);
        $this->shop->addVariant('A.1', 'A');
    }

    /** @see https://github.com/shopware/core/issues/9 */
    public function test_an_option_that_a_repeat_takes_back_leaves_nothing_behind(): void
    {
        $header = "product_number,parent_product_number,variant_options,stock\n";
        $this->create('A');
        $this->import("{$header}V,A,Size:M,\n");

        self::assertSame(
            ['updated' => 1, 'unchanged' => 2],
            $this->import("{$header}A,,,3\nV,A,Size:L,\nV,A,Size:M,\n")->counts(),
        );
        self::assertSame(['Size=M'], $this->product('A')->options('product_configurator_setting'));
    }

    public function test_blank_cells_keep_a_variant_inheriting(): void
    {
        $this->assertUnchangedBy("product_number,name,active,price,tax_rate,min_purchase,stock\nA.1,,,,,,0\n");
    }

    public function test_an_update_gives_a_variant_no_defaults(): void
    {
        $this->update('A.1', ['stock' => 5]);

        $variant = $this->product('A.1');
        self::assertSame(5, $variant->get('stock'));
        self::assertNull($variant->get('COALESCE(active, is_closeout, min_purchase, purchase_steps, tax_id, price)'));
        self::assertSame(1, $this->sql->count('product_translation'));
    }

    public function test_clear_restores_inheritance(): void
    {
        $own = [
            'name' => 'Small',
            'price' => '5',
            'tax_rate' => '19',
            'active' => '0',
            'is_closeout' => '1',
            'min_purchase' => '2',
        ];
        $variant = $this->product('A.1');
        $this->update('A.1', $own);
        self::assertSame(['Small', 0, 'Standard rate'], [
            $variant->text('name'),
            $variant->get('active'),
            $variant->tax(),
        ]);

        $this->update('A.1', array_fill_keys(array_keys($own), value: '__CLEAR__'));
        self::assertNull($variant->text('name'));
        self::assertNull($variant->get('COALESCE(price, tax_id, active, is_closeout, min_purchase)'));
    }

    public function test_a_variant_uses_the_tax_of_its_parent(): void
    {
        $this->update('A.1', ['price' => '214']);

        self::assertSame([214.0, 200.0, true], $this->product('A.1')->prices()->amount());
        self::assertNull($this->product('A.1')->tax());
    }

    public function test_a_new_tax_on_the_parent_reaches_the_variants_that_inherit_it(): void
    {
        $this->shop->addRule('Trade');
        $this->shop->addVariant('A.2', 'A');
        $this->import("product_number,price,tax_rate,advanced_prices\nA.1,119,,Trade:1:11.9\nA.2,107,7,\n");
        $this->update('A', ['tax_rate' => '19']);

        self::assertSame([119.0, 100.0, true], $this->product('A.1')->prices()->amount());
        self::assertSame([11.9, 10.0, true], $this->product('A.1')->tiers()['Trade:1-']->amount());
        self::assertSame([107.0, 100.0, true], $this->product('A.2')->prices()->amount());
    }

    /**
     * @testWith ["A,,19\nA.1,119,\n"]
     *           ["A.1,119,\nA,,19\n"]
     */
    public function test_a_variants_price_follows_a_tax_from_the_same_file(string $rows): void
    {
        $this->import("product_number,price,tax_rate\n{$rows}", '--batch-size=1');

        self::assertSame([119.0, 100.0, true], $this->product('A.1')->prices()->amount());
    }

    /** @see https://github.com/shopware/shopware/issues/9079 */
    public function test_the_merchants_main_variant_survives(): void
    {
        $config = ['displayParent' => false, 'mainVariantId' => bin2hex($this->product('A.1')->id)];
        $this->shop->editProduct('A', ['variant_listing_config' => json_encode($config, JSON_THROW_ON_ERROR)]);
        $this->import("product_number,name,price\nA,Renamed,20\nA.1,Small,21\n");

        self::assertSame($config, Json::decode($this->product('A')->get('variant_listing_config')));
        self::assertSame($this->product('A')->id, $this->product('A.1')->get('parent_id'));
    }

    /** @see https://github.com/shopware/shopware/issues/5704 */
    public function test_a_changed_tier_on_a_large_family_rewrites_only_price_data(): void
    {
        $this->shop->addRule('Trade');
        for ($variant = 2; $variant <= 500; ++$variant) {
            $this->shop->addVariant("A.{$variant}", 'A');
        }
        $cells = ['name' => 'Oak', 'tags' => 'New', 'advanced_prices' => 'Trade:1:10|Trade:5:9'];
        $this->update('A', $cells);
        $before = new Snapshot($this->sql);
        $this->update('A', ['advanced_prices' => 'Trade:1:10|Trade:5:8.25'] + $cells);

        self::assertSame(
            ['product_price'],
            array_values(array_diff($before->changedTables(), ['product', 'fujin_pending_work'])),
        );
        self::assertSame(
            [5],
            $this->sql->column('SELECT quantity_start FROM product_price WHERE updated_at IS NOT NULL'),
        );
        self::assertSame(
            500,
            $this->sql->count("product WHERE price IS NULL AND cheapest_price_accessor LIKE '%8.25%'"),
        );
    }
}
