<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Import\Export;

use Fujin\Shuttle\Tests\Support\ImportTestCase;

/** What an export's header and cells hold. */
final class ContentTest extends ImportTestCase
{
    private const FUJINS_HEADER = 'product_number type name description meta_title meta_description keywords pack_unit pack_unit_plural price
        price_net tax_rate stock manufacturer manufacturer_number ean delivery_time unit weight width height length active mark_as_topseller
        is_closeout shipping_free min_purchase max_purchase purchase_steps purchase_unit reference_unit restock_time release_date categories
        visibility properties advanced_prices media cover custom_fields';

    public function test_a_product_has_fujins_columns_first_and_its_values_by_name(): void
    {
        $cells = [
            'price' => '11.9',
            'stock' => '-3',
            'manufacturer' => 'Acme',
            'ean' => '007',
            'delivery_time' => '1-3 days',
            'categories' => 'Men > Hats',
            'visibility' => 'Storefront:Visible everywhere',
            'property.Color' => 'Red',
            'custom.care' => 'Dry',
            'tags' => 'New',
            'price.USD' => '13',
        ];
        $this->create('A', $cells);
        [$row] = $this->export();

        $header = array_diff(
            preg_split('/\s+/', self::FUJINS_HEADER),
            $this->shop->hasColumn('product', 'type') ? [] : ['type'],
        );
        self::assertSame(array_values($header), array_slice(array_keys($row), offset: 0, length: count($header)));
        self::assertEquals(
            $cells + ['price_net' => '10', 'tax_rate' => '19'],
            array_intersect_key($row, $cells + ['price_net' => 0, 'tax_rate' => 0]),
        );
    }

    /** @see https://github.com/shopware/core/issues/9 */
    public function test_a_variant_has_only_its_own_values_and_keeps_inheriting(): void
    {
        $this->create('A', ['categories' => 'Men', 'properties' => 'Color:Red']);
        $this->import("product_number,parent_product_number,variant_options\nA.1,A,Size:M\n");
        $variants = $this->export('--type=product_variants');

        self::assertSame(['A'], array_column($this->export(), 'product_number'));
        self::assertSame(
            ['product_number' => 'A.1', 'parent_product_number' => 'A', 'variant_options' => 'Size:M', 'stock' => '0'],
            array_diff($variants[0], ['', 'physical']),
        );
        $this->assertUnchangedBy($variants, '--type=product_variants');
        self::assertSame(['A', 'A.1'], array_column($this->export('--type=inventory'), 'product_number'));
    }

    public function test_locales_add_columns_and_borrow_no_text(): void
    {
        $this->create('A', ['name' => 'Oak', 'name.de-DE' => 'Eiche', 'meta_title' => 'Wood']);
        [$row] = $this->export('--locales=de-DE,en-GB');

        self::assertSame(['Oak', 'Eiche', ''], [$row['name'], $row['name.de-DE'], $row['meta_title.de-DE']]);
        self::assertArrayNotHasKey('name.de-DE', $this->export()[0]);
        $this->assertUnchangedBy([$row]);
    }

    public function test_columns_are_chosen_in_their_order_after_the_key(): void
    {
        $this->create('A', [
            'name.de-DE' => 'Eiche',
            'price.USD' => '12',
            'properties' => 'Color:Red|Size:M',
            'custom.care' => 'Dry',
        ]);

        self::assertSame(
            [[
                'product_number' => 'A',
                'stock' => '0',
                'name.de-DE' => 'Eiche',
                'price.USD' => '12',
                'property.Size' => 'M',
                'custom.care' => 'Dry',
            ]],
            $this->export('--columns=stock,name.de-DE,price.USD,property.Size,custom.care'),
        );
    }

    /**
     * @testWith ["properties", "Color:Red"]
     *           ["custom_fields", "{\"care\":\"Dry\"}"]
     */
    public function test_a_chosen_list_column_holds_the_whole_list(string $column, string $cell): void
    {
        $this->create('A', ['properties' => 'Color:Red', 'custom.care' => 'Dry']);

        self::assertSame([$cell], array_column($this->export("--columns={$column}"), $column));
    }

    /**
     * The usual job: export, edit one cell in a spreadsheet, import.
     *
     * @testWith ["property.Color", "Blue"]
     *           ["property.Color", "__CLEAR__"]
     *           ["custom.care", "Wet"]
     *           ["name", "Ash"]
     *           ["price", "20"]
     */
    public function test_an_edited_cell_is_not_undone_by_another_column(string $column, string $cell): void
    {
        $this->create('A', ['properties' => 'Color:Red', 'custom.care' => 'Dry']);
        $this->import([[$column => $cell] + $this->export('--locales=all')[0]]);

        self::assertSame($cell === '__CLEAR__' ? '' : $cell, $this->export()[0][$column]);
    }

    public function test_an_edited_gross_price_beside_the_former_net_gives_a_warning(): void
    {
        $this->create('A', ['price' => '119']);
        $warning = $this->import([['price' => '238'] + $this->export()[0]])->onlyWarning();

        self::assertStringContainsString('row 2, price', $warning);
        self::assertSame([238.0, 100.0, false], $this->product('A')->prices()->amount());
    }

    public function test_the_net_of_a_tier_follows_its_edited_gross(): void
    {
        $this->shop->addRule('Trade');
        $this->create('A', ['advanced_prices' => 'Trade:1:119|Trade:5:100:80']);
        self::assertSame('Trade:1-4:119|Trade:5:100:80', $this->export()[0]['advanced_prices']);

        $this->import([['product_number' => 'A', 'advanced_prices' => 'Trade:1-4:238|Trade:5:100:80']]);
        self::assertSame([238.0, 200.0, true], $this->product('A')->tiers()['Trade:1-4']->amount());

        $parted = $this->import([['product_number' => 'A', 'advanced_prices' => 'Trade:1-4:300:200|Trade:5:100:80']]);
        self::assertStringContainsString('no longer fits', $parted->onlyWarning());
    }

    public function test_delimiters_in_names_are_escaped(): void
    {
        $cells = ['categories' => 'A\|B > C\>D', 'tags' => 'back\\\\slash\|bar', 'properties' => 'In\:out:1\|2'];
        $this->create('A', $cells);

        self::assertSame([['product_number' => 'A'] + $cells], $this->export('--columns=categories,tags,properties'));
    }

    public function test_the_settings_choose_the_delimiters(): void
    {
        $this->create('A', ['categories' => 'Men > Hats/Caps', 'tags' => 'a;b|c']);
        $this->shop->configure('FujinShuttle.config.listDelimiter', ';');
        $this->shop->configure('FujinShuttle.config.categoryPathDelimiter', '/');
        [$row] = $this->export();

        self::assertSame(['Men / Hats\/Caps', 'a\;b;c'], [$row['categories'], $row['tags']]);
        $this->assertUnchangedBy([$row]);
    }

    public function test_no_cell_runs_as_a_formula_and_each_imports_back(): void
    {
        $texts = ['=1+1', '+SUM(A1)', '-2+3', '@cmd', "\t=1", "\r=1", ' =1', "'=1", '__CLEAR__'];
        $row = static fn(int $index, string $text): array => self::newProduct("'={$index}", [
            'name' => "'{$text}",
            'tags' => "'@tag",
            'custom.care' => "'{$text}",
        ]);
        $this->import(array_map($row, array_keys($texts), $texts));
        self::assertEqualsCanonicalizing($texts, $this->sql->column('SELECT name FROM product_translation'));

        foreach (['product', 'product_extra', 'inventory'] as $type) {
            $rows = $this->export("--type={$type}");
            self::assertSame(
                [],
                preg_grep('/^([\t\r]|\s*[-+=@])/', array_merge(...array_map(array_values(...), $rows))),
            );
            $this->assertUnchangedBy($rows, "--type={$type}");
        }
    }

    public function test_categories_come_depth_first_in_the_order_of_the_navigation(): void
    {
        $this->import(
            "category_path\nWomen\nMen > Shoes\nWomen > Hats\nMen > Belts\n> Footer > Help\n",
            '--type=category',
        );

        self::assertSame(
            ['Women', 'Women > Hats', 'Men', 'Men > Shoes', 'Men > Belts', '> Footer', '> Footer > Help'],
            array_column($this->export('--type=category', '--batch-size=2'), 'category_path'),
        );
    }

    public function test_other_versions_of_a_product_are_left_out(): void
    {
        $this->create('A', ['stock' => 1]);
        $this->shop->add('product', [
            'id' => $this->product('A')->id,
            'version_id' => random_bytes(16),
            'product_number' => 'A',
            'stock' => 9,
        ]);

        self::assertSame(['1'], array_column($this->export('--batch-size=1'), 'stock'));
    }
}
