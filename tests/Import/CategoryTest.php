<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Import;

use Fujin\Shuttle\Tests\Support\ImportTestCase;
use Fujin\Shuttle\Tests\Support\Shop;

final class CategoryTest extends ImportTestCase
{
    /** @see https://github.com/shopware/shopware/issues/4826 */
    public function test_paths_share_their_levels_and_siblings_form_one_chain(): void
    {
        $this->import([
            self::newProduct('A', ['categories' => 'Men > Shoes']),
            self::newProduct('B', ['categories' => 'Men > Hats']),
            self::newProduct('C', ['categories' => 'Men']),
        ], '--batch-size=1');
        $this->create('D', ['categories' => 'Men > Belts']);

        self::assertSame(5, $this->sql->count('category'));
        self::assertSame(['Home/Men'], $this->product('C')->categories());
        $predecessors = $this->sql->pairs('SELECT DISTINCT own.name, previous.name FROM category
            JOIN category_translation own ON own.category_id = id AND own.name IS NOT NULL
            LEFT JOIN category_translation previous ON previous.category_id = after_category_id AND previous.name IS NOT NULL
            ORDER BY own.name');
        self::assertSame(
            ['Belts' => 'Hats', 'Hats' => 'Shoes', 'Home' => null, 'Men' => null, 'Shoes' => null],
            $predecessors,
        );
    }

    public function test_a_new_category_is_a_visible_page_in_the_live_version(): void
    {
        $this->create('A', ['categories' => 'Men']);

        self::assertSame(
            [[
                'type' => 'page',
                'active' => 1,
                'visible' => 1,
                'product_assignment_type' => 'product',
                'parent_version_id' => Shop::live(),
                'after_category_version_id' => Shop::live(),
            ]],
            $this->sql->rows('SELECT type, active, visible, product_assignment_type, parent_version_id, after_category_version_id
            FROM category WHERE parent_id IS NOT NULL'),
        );
    }

    public function test_one_name_below_two_parents_is_two_categories(): void
    {
        $this->create('A', ['categories' => 'Men > Shoes | Women > Shoes']);

        self::assertSame(['Home/Men/Shoes', 'Home/Women/Shoes'], $this->product('A')->categories());
    }

    public function test_a_cell_replaces_only_within_the_trees_that_it_names(): void
    {
        $this->shop->addCategory('Outlet');
        $this->create('A', ['categories' => 'Men | > Outlet > Last pieces']);

        $this->update('A', ['categories' => 'Women']);
        self::assertSame(['Home/Women', 'Outlet/Last pieces'], $this->product('A')->categories());

        $this->update('A', ['categories' => '> Outlet > Returns']);
        self::assertSame(['Home/Women', 'Outlet/Returns'], $this->product('A')->categories());
    }

    public function test_the_parent_category_option_chooses_where_paths_start(): void
    {
        $outlet = bin2hex($this->shop->addCategory('Outlet'));
        $this->create('A', ['categories' => 'Men']);
        $this->update('A', ['categories' => 'Men'], "--parent-category={$outlet}");

        self::assertSame(['Home/Men', 'Outlet/Men'], $this->product('A')->categories());
    }

    public function test_a_path_that_fits_two_categories_is_refused(): void
    {
        $this->shop->addCategory('Men', $this->shop->storefrontRoot());
        $this->shop->addCategory('Men', $this->shop->storefrontRoot());

        $this->assertRowRefused(self::newProduct('A', ['categories' => 'Men > Shoes']), 'row 2, categories: ', 'Men');
    }
}
