<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Import\Derived;

use Fujin\Shuttle\Tests\Support\PendingWork;
use Fujin\Shuttle\Tests\Support\Shop;

/** What the engine cannot vouch for stays owed to Shopware. */
final class FallbackTest extends DerivedTestCase
{
    public function test_an_unusual_template_is_owed_for_a_new_name_but_not_for_a_new_price(): void
    {
        $this->useProductTemplate('{{ product.translated.name|slice(0, 5) }}');
        $pending = new PendingWork($this->sql);

        self::assertSame(
            ['product.seo-url' => 'the URL template {{ product.translated.name|slice(0, 5) }} is not a simple one'],
            $this->create('A')->get('derived')['fallbacks'],
        );
        self::assertSame([[], ['derived_products:1024' => ['A']]], [$this->urls(), $pending->names()]);

        $pending->settle();
        $this->update('A', ['price' => 3]);
        self::assertSame([PendingWork::PRODUCTS => ['A']], $pending->names());

        $pending->settle();
        $this->update('A', ['name' => 'Pot']);
        self::assertSame(['derived_products:1024' => ['A']], $pending->names());
    }

    public function test_an_unknown_search_field_leaves_the_keywords_to_shopware(): void
    {
        $this->sql->execute("UPDATE product_search_config_field SET field = 'unit.name' WHERE field = 'ean'");

        $fallbacks = $this->create('A')->get('derived')['fallbacks'];

        self::assertSame(['product.search-keyword' => 'the search looks at the field unit.name'], $fallbacks);
        self::assertSame(0, $this->sql->count('product_search_keyword'));
        self::assertSame(['derived_products:256' => ['A']], (new PendingWork($this->sql))->names());
    }

    public function test_the_rating_of_a_product_with_reviews_is_left_as_it_is(): void
    {
        $this->import([self::newProduct('A'), self::newProduct('B')]);
        $this->sql->execute('UPDATE product SET rating_average = 4');
        $id = $this->sql->value("SELECT id FROM product WHERE product_number = 'A'");
        $this->shop->add('product_review', ['product_id' => $id, 'product_version_id' => Shop::live()]);

        $this->reindex();

        self::assertEquals(['A' => 4, 'B' => null], $this->all('rating_average'));
        self::assertSame(['A'], (new PendingWork($this->sql))->names()['derived_products:128']);
    }
}
