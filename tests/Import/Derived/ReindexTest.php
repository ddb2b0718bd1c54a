<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Import\Derived;

use Fujin\Shuttle\Tests\Support\Result;
use Fujin\Shuttle\Tests\Support\Snapshot;

final class ReindexTest extends DerivedTestCase
{
    /** @return iterable<string, array{string, string}> */
    public static function damages(): iterable
    {
        $damages = [
            'product.inheritance' => 'UPDATE product SET visibilities = NULL',
            'product.stock' => 'UPDATE product SET available = 0',
            'product.variant-listing' => "UPDATE product SET display_group = 'x'",
            'product.child-count' => 'UPDATE product SET child_count = 3',
            'product.many-to-many-id-field' => "UPDATE product SET category_ids = '[]'",
            'product.category-denormalizer' => 'DELETE FROM product_category_tree LIMIT 1',
            'product.cheapest-price' => "UPDATE product SET cheapest_price = REPLACE(cheapest_price, 'd:10;', 'd:11;')",
            'product.search-keyword' => "DELETE FROM product_keyword_dictionary WHERE keyword = 'A'",
            'product.states' => 'UPDATE product SET states = NULL',
            'product.seo-url' => "UPDATE seo_url SET is_deleted = 1 WHERE route_name = 'frontend.detail.page'",
            'category.child-count' => 'UPDATE category SET child_count = 0',
            'category.tree' => 'UPDATE category SET path = NULL',
            'category.breadcrumb' => 'DELETE FROM category_translation WHERE name IS NULL',
            'category.seo-url' => "DELETE FROM seo_url WHERE route_name = 'frontend.navigation.page'",
        ];
        foreach ($damages as $part => $damage) {
            yield $part => [$part, $damage];
        }
    }

    /** @dataProvider damages */
    public function test_check_names_the_stale_part_and_reindex_repairs_it(string $part, string $damage): void
    {
        $this->create('A', ['categories' => 'Kitchen']);
        $this->sql->execute($damage);
        $before = new Snapshot($this->sql);

        self::assertSame([$part], $this->staleParts());
        self::assertSame([], $before->changedTables());

        $this->reindex()->expect(Result::CLEAN);
        self::assertSame([], $this->staleParts());
    }

    public function test_a_sound_catalog_is_not_written_to(): void
    {
        $this->import(self::catalog(20, [
            'categories' => 'Kitchen > Tea',
            'advanced_prices' => 'Always valid (Default):1:5',
        ]));
        $before = new Snapshot($this->sql);

        $result = $this->reindex('--batch-size=7')->expect(Result::CLEAN);

        self::assertSame(['unchanged' => 23], $result->counts());
        self::assertSame(['fujin_pending_work'], $before->changedTables());
    }

    public function test_teasers_are_derived_where_the_schema_has_them(): void
    {
        $this->sql->execute('ALTER TABLE product_translation ADD description_teaser VARCHAR(512)');
        try {
            $teaser = fn(): int|string|null => $this->sql->value('SELECT description_teaser FROM product_translation');
            $this->create('A', ['description' => '<p>Tea &amp; <b>more</b></p>']);
            self::assertSame('Tea &amp; more', $teaser());

            $this->update('A', ['description' => '2 > 1 &euro;']);
            self::assertSame('2 &gt; 1 €', $teaser());

            $this->update('A', ['description' => str_repeat('ä', times: 600)]);
            self::assertSame(str_repeat('ä', times: 512), $teaser());

            $this->update('A', ['description' => '__CLEAR__']);
            self::assertNull($teaser());
        } finally {
            $this->sql->execute('ALTER TABLE product_translation DROP description_teaser');
        }
    }
}
