<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Shop;

use Fujin\Shuttle\Tests\Shop\Support\ShopTestCase;

/** What the types beside `product` change shows on pages that were cached. */
final class ProductPageTest extends ShopTestCase
{
    public function test_cross_selling_shows_in_its_order_and_follows_a_change(): void
    {
        $this->import([$this->product('A'), $this->product('B'), $this->product('C')]);
        $page = "/detail/{$this->productId('A')}";
        self::assertStringNotContainsString('Kettle B', $this->cached($page));

        $this->importCrossSelling('C', 'B');
        self::assertMatchesRegularExpression('/Goes with.*Kettle C.*Kettle B/', $this->cached($page));
        self::assertSame([$this->number('C'), $this->number('B')], $this->crossSelling());

        $this->importCrossSelling('B');
        self::assertStringNotContainsString('Kettle C', $this->storefront->page($page));
        self::assertSame([[$this->number('B')], []], [$this->crossSelling(), $this->pendingKinds()]);
    }

    public function test_a_cross_sold_product_changes_on_the_page_that_offers_it(): void
    {
        $this->import([$this->product('A'), $this->product('B', ['price' => '731'])]);
        $this->importCrossSelling('B');
        $page = "/detail/{$this->productId('A')}";
        self::assertMatchesRegularExpression('/731[.,]00/', $this->cached($page));

        $this->import([$this->change('B', ['price' => '642'])]);
        self::assertMatchesRegularExpression('/642[.,]00/', $this->storefront->page($page));

        $this->import([$this->change('B', ['active' => '0'])]);
        self::assertStringNotContainsString('Kettle B', $this->storefront->page($page));

        $this->import([$this->change('B', ['active' => '1'])]);
        self::assertStringContainsString('Kettle B', $this->storefront->page($page));
    }

    public function test_a_product_enters_and_leaves_the_cached_cross_selling_of_a_stream(): void
    {
        $this->import([$this->product('A'), $this->product('B')]);
        $filters = [
            ['type' => 'contains', 'field' => 'productNumber', 'value' => $this->mark],
            ['type' => 'range', 'field' => 'stock', 'parameters' => ['gte' => 100]],
        ];
        $stream = ['id' => self::newId(), 'name' => "Stream {$this->mark}", 'filters' => $filters];
        $offer = [
            'name' => 'Goes with',
            'active' => true,
            'type' => 'productStream',
            'productStreamId' => $stream['id'],
        ];
        $this->shop->upsert([
            'product_stream' => [$stream],
            'product' => [['id' => $this->productId('A'), 'crossSellings' => [$offer]]],
        ]);
        // Applies that write's delayed invalidations, so that they are not what clears the page later.
        $this->import([$this->change('A', ['ean' => '2000000001005'])]);
        $page = "/detail/{$this->productId('A')}";
        self::assertStringNotContainsString('Kettle B', $this->cached($page));

        $this->import([$this->change('B', ['stock' => 200])]);
        self::assertStringContainsString('Kettle B', $this->cached($page));

        $this->import([$this->change('B', ['stock' => 50])]);
        self::assertStringNotContainsString('Kettle B', $this->storefront->page($page));
    }

    /** @return iterable<string, array{array<string, string>}> */
    public static function renamings(): iterable
    {
        yield 'a manufacturer' => [['_row_type' => 'MANUFACTURER', 'manufacturer_name' => 'Acme %s']];
        yield 'a group' => [['_row_type' => 'PROPERTY_GROUP', 'group_name' => 'Finish %s']];
        yield 'an option' => [[
            '_row_type' => 'PROPERTY_GROUP_OPTION',
            'group_name' => 'Finish %s',
            'option_name' => 'Matt',
        ]];
    }

    /**
     * @dataProvider renamings
     * @param array<string, string> $key
     */
    public function test_a_new_name_shows_on_the_page_and_in_the_listings_filters(array $key): void
    {
        $mark = $this->mark;
        $this->import([$this->product('A', ['manufacturer' => "Acme {$mark}", 'properties' => "Finish {$mark}:Matt"])]);
        $pages = ["/detail/{$this->productId('A')}", "/navigation/{$this->categoryId('Kitchen')}"];
        array_map($this->cached(...), $pages);
        $row = array_map(static fn(string $cell): string => sprintf($cell, $mark), $key);

        $this->import([[...$row, 'name' => "Fresh {$mark}"]], '--type=entities_metadata');

        foreach ($pages as $page) {
            self::assertStringContainsString("Fresh {$mark}", $this->storefront->page($page), $page);
        }
    }

    public function test_a_group_that_is_no_longer_filterable_leaves_the_listing(): void
    {
        $group = "Finish {$this->mark}";
        $this->import([$this->product('A', ['properties' => "{$group}:Matt"])]);
        $page = "/navigation/{$this->categoryId('Kitchen')}";
        self::assertStringContainsString($group, $this->cached($page));

        $row = ['_row_type' => 'PROPERTY_GROUP', 'group_name' => $group, 'filterable' => '0'];
        $this->import([$row], '--type=entities_metadata');

        self::assertStringNotContainsString($group, $this->storefront->page($page));
    }

    public function test_an_extra_property_and_custom_field_show(): void
    {
        $this->import([$this->product('A')]);
        $id = $this->productId('A');
        $this->cached("/detail/{$id}");
        $this->storefront->api("product/{$id}");
        $field = "volume_{$this->mark}";

        $this->import([
            $this->change('A', [
                '_row_type' => 'PRODUCT_PROPERTY',
                'group_name' => "Finish {$this->mark}",
                'option_name' => 'Brushed',
            ]),
            $this->change('A', [
                '_row_type' => 'PRODUCT_CUSTOM_FIELD',
                'custom_field_name' => $field,
                'custom_field_value' => 'large',
            ]),
        ], '--type=product_extra');

        self::assertStringContainsString('Brushed', $this->storefront->page("/detail/{$id}"));
        self::assertSame([$field => 'large'], $this->storefront->api("product/{$id}")['product']['customFields']);
    }

    public function test_an_inventory_feed_by_ean_shows_its_price_and_stock(): void
    {
        $ean = (string) random_int(2_000_000_000_000, max: 2_999_999_999_999);
        $this->import([$this->product('A', ['ean' => $ean, 'price' => '731', 'is_closeout' => '1', 'stock' => 0])]);
        $page = "/detail/{$this->productId('A')}";
        self::assertDoesNotMatchRegularExpression('/642[.,]00|btn-buy/', $this->cached($page));

        $this->import([['ean' => $ean, 'stock' => 4, 'price' => '642']], '--type=inventory', '--match-by=ean');

        self::assertMatchesRegularExpression('/642[.,]00.*btn-buy/', $this->storefront->page($page));
    }

    private function importCrossSelling(string ...$keys): void
    {
        $this->import([$this->change('A', [
            '_row_type' => 'CROSS_SELLING',
            'cross_selling_name' => 'Goes with',
            'cross_selling_products' => implode('|', array_map($this->number(...), $keys)),
        ])], '--type=product_extra');
    }

    /** @return list<string> */
    private function crossSelling(): array
    {
        $elements = $this->storefront->api("product/{$this->productId('A')}/cross-selling");

        return array_column($elements[0]['products'], 'productNumber');
    }
}
