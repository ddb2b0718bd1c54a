<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Shop;

use Fujin\Shuttle\Tests\Shop\Support\CatalogRows;
use Fujin\Shuttle\Tests\Shop\Support\ShopTestCase;
use Fujin\Shuttle\Tests\Support\Result;

final class ReindexTest extends ShopTestCase
{
    public function test_none_leaves_the_products_unindexed_and_full_indexes_them_in_one_run(): void
    {
        $rows = [$this->product('A', ['categories' => "Kitchen {$this->mark} > Kettles {$this->mark}"])];

        $this->import($rows, '--reindex=none');
        self::assertSame([[], []], [$this->storefront->listing($this->categoryId('Kitchen')), $this->pendingKinds()]);

        self::assertSame(['unchanged' => 1], $this->import($rows, '--reindex=full')->counts());
        self::assertSame([$this->number('A')], $this->storefront->listing($this->categoryId('Kitchen')));
        self::assertSame([$this->number('A')], $this->storefront->search($this->mark));
    }

    public function test_a_product_is_listed_above_a_category_that_another_run_left_unindexed(): void
    {
        $kettles = ['categories' => "Kitchen {$this->mark} > Kettles {$this->mark}"];
        $this->import([$this->product('A', $kettles)], '--reindex=none');

        $this->import([$this->product('B', $kettles)]);

        self::assertSame([$this->number('B')], $this->storefront->listing($this->categoryId('Kitchen')));
    }

    public function test_check_reports_what_is_stale_and_reindex_repairs_it_and_its_cached_page(): void
    {
        $this->import([$this->product('A', ['is_closeout' => '1', 'stock' => 0])]);
        $this->shop->console('fujin:shuttle:reindex');
        $page = "/detail/{$this->productId('A')}";
        self::assertStringNotContainsString('btn-buy', $this->cached($page));
        $this->import([$this->change('A', ['stock' => 5])], '--reindex=none');
        $stale = CatalogRows::of($this->shop, $this->made);
        $check = fn(): Result => new Result($this->shop->start('fujin:shuttle:reindex', '--check', '--json'));

        self::assertSame(
            ['product.stock' => ['count' => 1, 'examples' => [$this->number('A')]]],
            $check()->expect(Result::BAD_ROWS)->get('derived')['stale'],
        );
        self::assertSame($stale, CatalogRows::of($this->shop, $this->made));

        self::assertStringContainsString(': 1 brought up to date', $this->shop->console('fujin:shuttle:reindex'));
        self::assertStringContainsString('btn-buy', $this->storefront->page($page));
        $this->assertShopwareWouldIndexTheSame();
        $check()->expect(Result::CLEAN);
    }

    public function test_full_settles_the_pending_rows(): void
    {
        $this->import([$this->product('A')], '--reindex=full');

        self::assertSame([], $this->pendingKinds());
        $this->assertShopwareWouldIndexTheSame();
    }

    /**
     * @testWith ["stock"]
     *           ["price"]
     */
    public function test_a_change_of_stock_or_price_touches_no_keyword_or_url(string $column): void
    {
        $this->import([$this->product('A', ['is_closeout' => '1', 'stock' => 0])]);
        $id = $this->productId('A');
        $this->shop->sql->execute('DELETE FROM product_search_keyword WHERE product_id = UNHEX(?)', $id);
        $this->shop->sql->execute('DELETE FROM seo_url WHERE foreign_key = UNHEX(?)', $id);

        $this->import([$this->change('A', [$column => 7])]);

        $rows = CatalogRows::of($this->shop, $this->made);
        self::assertArrayNotHasKey('product_search_keyword by product_id', $rows);
        self::assertNull($this->shop->sql->value('SELECT id FROM seo_url WHERE foreign_key = UNHEX(?)', $id));
        self::assertSame($rows['product by id'], $this->afterShopwaresIndexers()['product by id']);
    }

    /** @return iterable<string, array{string, int}> */
    public static function owedFamilies(): iterable
    {
        $allParts = 'derived_products:2047';
        yield 'by the engine' => ['products', 3];
        yield 'by Shopware, within one message' => [$allParts, 3];
        yield 'by Shopware, across messages' => [$allParts, 260];
    }

    /** @dataProvider owedFamilies */
    public function test_the_work_that_a_dead_run_owes_for_a_parent_indexes_the_whole_family(
        string $kind,
        int $variants,
    ): void {
        $this->import([$this->product('P')]);
        $this->addUnindexedVariants($variants);
        $this->shop->sql->execute(
            "INSERT INTO fujin_pending_work VALUES (UNHEX(?), 'gone', ?, UNHEX(?), UTC_TIMESTAMP())",
            self::newId(),
            $kind,
            $this->productId('P'),
        );

        self::assertSame(['unchanged' => 1], $this->import([$this->product('P')])->counts());

        self::assertSame([], $this->pendingKinds());
        $this->assertShopwareWouldIndexTheSame();
    }

    public function test_a_change_to_a_parent_or_a_variant_reaches_the_whole_family(): void
    {
        $this->import([$this->product('P')]);
        $this->addUnindexedVariants(3);
        $this->afterShopwaresIndexers();

        $this->import([$this->change('P', ['categories' => "Garden {$this->mark}", 'name' => "Hose {$this->mark}"])]);
        self::assertCount(1, $this->storefront->listing($this->categoryId('Garden')));
        $this->assertShopwareWouldIndexTheSame();

        $this->import([$this->change('V2', ['price' => '4'])]);
        $listed = $this->storefront->api("product-listing/{$this->categoryId('Garden')}")['elements'][0];
        self::assertEquals(4, $listed['calculatedCheapestPrice']['unitPrice']);
        $this->assertShopwareWouldIndexTheSame();
    }

    private function addUnindexedVariants(int $count): void
    {
        $parent = $this->productId('P');
        $variant = fn(int $n): array => [
            'productNumber' => $this->number("V{$n}"),
            'parentId' => $parent,
            'stock' => 1,
        ];
        $this->shop->upsertUnindexed(['product' => array_map($variant, range(1, $count))]);
    }
}
