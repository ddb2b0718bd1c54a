<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Shop;

use Fujin\Shuttle\Tests\Shop\Support\ShopTestCase;

/** A cached page is right as soon as the command has ended. */
final class CacheTest extends ShopTestCase
{
    private const BUY_BUTTON = 'btn-buy';

    /** @see https://github.com/shopware/shopware/issues/18163 */
    public function test_new_stock_makes_a_cached_closeout_product_available(): void
    {
        $this->import([$this->product('A', ['is_closeout' => '1', 'stock' => 0])]);
        $page = "/detail/{$this->productId('A')}";
        self::assertStringNotContainsString(self::BUY_BUTTON, $this->cached($page));

        $this->import([$this->change('A', ['stock' => 5])]);

        self::assertStringContainsString(self::BUY_BUTTON, $this->storefront->page($page));
        self::assertTrue($this->storefront->api("product/{$this->productId('A')}")['product']['available']);
    }

    public function test_a_cached_product_page_shows_the_new_price_and_stock(): void
    {
        $this->import([$this->product('A', ['price' => '731', 'is_closeout' => '1', 'stock' => 0])]);
        $page = "/detail/{$this->productId('A')}";
        self::assertDoesNotMatchRegularExpression('/642[.,]00|btn-buy/', $this->cached($page));

        $this->import([$this->change('A', ['price' => '642', 'stock' => 5])]);

        self::assertMatchesRegularExpression('/642[.,]00.*btn-buy/', $this->storefront->page($page));
    }

    public function test_a_new_price_shows_in_a_cached_listing(): void
    {
        $this->import([$this->product('A', ['price' => '731'])]);
        $page = "/navigation/{$this->categoryId('Kitchen')}";
        self::assertMatchesRegularExpression('/731[.,]00/', $this->cached($page));

        $this->import([$this->change('A', ['price' => '642'])]);

        self::assertMatchesRegularExpression('/642[.,]00/', $this->storefront->page($page));
    }

    /**
     * @testWith ["auto"]
     *           ["full"]
     */
    public function test_a_product_leaves_the_cached_listing_of_its_former_category(string $mode): void
    {
        $this->import([$this->product('A'), $this->product('B', ['categories' => "Garden {$this->mark}"])]);
        $kitchen = $this->categoryId('Kitchen');
        self::assertStringContainsString('Kettle A', $this->cached("/navigation/{$kitchen}"));
        self::assertSame([$this->number('A')], $this->storefront->listing($kitchen));

        $this->import([$this->change('A', ['categories' => "Garden {$this->mark}"])], "--reindex={$mode}");

        self::assertStringNotContainsString('Kettle A', $this->storefront->page("/navigation/{$kitchen}"));
        self::assertSame([], $this->storefront->listing($kitchen));
    }

    /** @return iterable<string, array{string, string}> */
    public static function streamFilters(): iterable
    {
        yield 'by stock' => ['stock', 'stock'];
        yield 'by price' => ['cheapestPrice', 'price'];
    }

    /** @dataProvider streamFilters */
    public function test_a_product_enters_and_leaves_the_cached_listing_of_a_stream(string $field, string $column): void
    {
        $this->import([$this->product('A')]);
        $page =
            '/navigation/'
            . $this->streamCategory(['type' => 'range', 'field' => $field, 'parameters' => ['gte' => 100]]);
        self::assertStringNotContainsString('Kettle A', $this->cached($page));

        $this->import([$this->change('A', [$column => 200])]);
        self::assertStringContainsString('Kettle A', $this->cached($page));

        $this->import([$this->change('A', [$column => 50])]);
        self::assertStringNotContainsString('Kettle A', $this->storefront->page($page));
        $this->assertShopwareWouldIndexTheSame();
    }

    public function test_a_new_product_shows_in_cached_listings_and_searches(): void
    {
        $this->import([$this->product('A', ['stock' => 200])]);
        $stream = $this->streamCategory(['type' => 'range', 'field' => 'stock', 'parameters' => ['gte' => 100]]);
        $pages = ["/navigation/{$stream}", "/navigation/{$this->categoryId('Kitchen')}"];
        array_map($this->cached(...), $pages);
        self::assertCount(1, $this->storefront->search($this->mark));

        $this->import([$this->product('B', ['stock' => 200])]);

        foreach ($pages as $page) {
            self::assertStringContainsString('Kettle B', $this->storefront->page($page), $page);
        }
        self::assertCount(2, $this->storefront->search($this->mark));
        $this->assertShopwareWouldIndexTheSame();
    }

    public function test_a_new_category_shows_in_the_navigation_of_a_cached_page(): void
    {
        $this->import([$this->product('A')]);
        $page = "/detail/{$this->productId('A')}";
        self::assertStringNotContainsString("Garden {$this->mark}", $this->cached($page));

        $this->import([$this->product('B', ['categories' => "Garden {$this->mark}"])]);

        self::assertStringContainsString("Garden {$this->mark}", $this->storefront->page($page));
    }

    /** @param array<string, mixed> $filter */
    private function streamCategory(array $filter): string
    {
        [$stream, $category] = [self::newId(), self::newId()];
        $ours = ['type' => 'contains', 'field' => 'productNumber', 'value' => $this->mark];
        $this->shop->upsert([
            'product_stream' => [['id' => $stream, 'name' => "Stream {$this->mark}", 'filters' => [$ours, $filter]]],
            'category' => [[
                'id' => $category,
                'parentId' => $this->storefront->rootCategory,
                'name' => "Offers {$this->mark}",
                'productAssignmentType' => 'product_stream',
                'productStreamId' => $stream,
            ]],
        ]);

        // An import applies 6.7's delayed invalidations. Those of this write must not be what clears the page later.
        $this->import([$this->change('A', ['ean' => '2000000001005'])]);

        return $category;
    }
}
