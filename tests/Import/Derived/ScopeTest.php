<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Import\Derived;

use Fujin\Shuttle\Tests\Support\PendingWork;
use Fujin\Shuttle\Tests\Support\Result;
use Fujin\Shuttle\Tests\Support\Snapshot;

/** What a change reaches, and what it leaves alone. */
final class ScopeTest extends DerivedTestCase
{
    /**
     * @testWith ["stock"]
     *           ["price"]
     */
    public function test_stock_and_price_reach_no_keyword_or_url(string $column): void
    {
        $this->create('A', ['is_closeout' => 1]);
        $this->sql->pdo->exec('DELETE FROM product_search_keyword; DELETE FROM seo_url');
        $before = new Snapshot($this->sql);

        $this->update('A', [$column => 7]);

        self::assertSame(['fujin_pending_work', 'product'], $before->changedTables());
        self::assertSame(['product.search-keyword', 'product.seo-url'], $this->staleParts());
    }

    public function test_a_new_name_keeps_the_keyword_rows_that_still_hold(): void
    {
        $this->create('A', ['name' => 'Red Kettle']);
        $rows = fn(): array => $this->sql->column(
            "SELECT id FROM product_search_keyword WHERE keyword IN ('A', 'kettle') ORDER BY id",
        );
        $before = $rows();

        $this->update('A', ['name' => 'Blue Kettle']);

        self::assertCount(4, $before);
        self::assertSame($before, $rows());
        self::assertSame([], $this->staleParts());
    }

    public function test_shopware_hears_of_variants_only_where_they_inherit_the_change(): void
    {
        $this->create('P', ['is_closeout' => 1, 'stock' => 1]);
        $this->addVariants(['P'], 2);
        $pending = new PendingWork($this->sql);

        $pending->settle();
        $this->update('P.1', ['stock' => 3]);
        self::assertSame([PendingWork::PRODUCTS => ['P', 'P.1'], 'product_availability' => ['P.1']], $pending->names());

        $pending->settle();
        $this->update('P', ['price' => 5]);
        self::assertSame([PendingWork::PRODUCTS => ['P', 'P.1', 'P.2']], $pending->names());
    }

    public function test_the_listings_that_a_product_leaves_are_owed(): void
    {
        $this->create('A', ['categories' => 'Kitchen > Tea']);
        $pending = new PendingWork($this->sql);

        $this->update('A', ['categories' => 'Garden']);

        self::assertSame(['Kitchen', 'Tea'], $pending->names()['category_listings']);
    }

    public function test_families_that_do_not_fit_into_the_batch_are_derived_after_it(): void
    {
        $this->import([self::newProduct('P'), self::newProduct('Q')]);
        $this->addVariants(['P', 'Q'], 900);

        $this->import([['product_number' => 'P', 'name' => 'Pan'], ['product_number' => 'Q', 'name' => 'Quilt']]);

        self::assertSame(901, $this->sql->count("seo_url WHERE is_canonical AND seo_path_info LIKE 'Quilt/%'"));
        self::assertSame([], $this->staleParts());
        self::assertSame(
            [],
            array_diff(
                array_keys((new PendingWork($this->sql))->names()),
                [PendingWork::PRODUCTS, PendingWork::NEW_PRODUCTS],
            ),
        );
    }

    public function test_the_products_of_a_renamed_manufacturer_stay_owed_until_they_are_derived(): void
    {
        $this->create('A', ['manufacturer' => 'Acme']);
        $rename = [['_row_type' => 'MANUFACTURER', 'manufacturer_name' => 'Acme', 'name' => 'Zenith']];
        $this->sql->execute("CREATE TRIGGER refuse BEFORE INSERT ON product_search_keyword FOR EACH ROW
            SIGNAL SQLSTATE '45000'");

        $this->tryImport($rename, '--type=entities_metadata')->expect(Result::FAILED);
        self::assertSame(['A'], (new PendingWork($this->sql))->names()['products']);

        $this->sql->execute('DROP TRIGGER refuse');
        self::assertSame(['unchanged' => 1], $this->import($rename, '--type=entities_metadata')->counts());
        self::assertSame(2, $this->sql->count("product_search_keyword WHERE keyword = 'Zenith'"));
        self::assertArrayNotHasKey('products', (new PendingWork($this->sql))->names());
    }

    public function test_without_reindexing_nothing_is_derived(): void
    {
        $this->import([self::newProduct('A')], '--reindex=none');

        self::assertSame(['A' => null], $this->all('display_group'));
        self::assertSame([0, 0], [$this->sql->count('product_search_keyword'), $this->sql->count('seo_url')]);
    }

    /** @param list<string> $parents */
    private function addVariants(array $parents, int $count): void
    {
        $rows = [];
        foreach ($parents as $parent) {
            $variant = static fn(int $n): array => [
                'product_number' => "{$parent}.{$n}",
                'parent_product_number' => $parent,
            ];
            $rows = [...$rows, ...array_map($variant, range(1, $count))];
        }
        $this->import($rows, '--type=product_variants');
    }
}
