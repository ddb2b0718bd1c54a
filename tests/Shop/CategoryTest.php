<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Shop;

use Fujin\Shuttle\Tests\Shop\Support\ShopTestCase;

final class CategoryTest extends ShopTestCase
{
    public function test_the_navigation_has_the_files_order_and_follows_a_new_one(): void
    {
        $this->import([$this->product('A')]);
        $page = "/detail/{$this->productId('A')}";
        $this->importCategories(['Zinc', 'Amber', 'Moss']);
        self::assertSame(['Zinc', 'Amber', 'Moss'], $this->menuOf($this->cached($page)));

        $this->importCategories(['Moss', 'Zinc', 'Amber']);

        self::assertSame(['Moss', 'Zinc', 'Amber'], $this->menuOf($this->storefront->page($page)));
    }

    public function test_a_hidden_category_leaves_the_cached_navigation(): void
    {
        $this->import([$this->product('A')]);
        $this->importCategories(['Zinc', 'Amber']);
        $page = "/detail/{$this->productId('A')}";
        $this->cached($page);

        $this->import([['category_path' => "Zinc {$this->mark}", 'visible' => '0']], '--type=category');

        self::assertSame(['Amber'], $this->menuOf($this->storefront->page($page)));
    }

    public function test_a_new_name_reaches_the_breadcrumbs_and_urls_below_it(): void
    {
        $mark = $this->mark;
        $this->import([$this->product('A', ['categories' => "Kitchen {$mark} > Pots {$mark} > Kettles {$mark}"])]);
        $page = "/detail/{$this->productId('A')}";
        $this->cached($page);

        $this->import([['category_path' => "Kitchen {$mark}", 'name' => "Galley {$mark}"]], '--type=category');

        $kettles = $this->categoryId('Kettles');
        self::assertContains(
            "Galley {$mark}",
            $this->storefront->api("category/{$kettles}")['translated']['breadcrumb'],
        );
        self::assertSame(
            ["Galley-{$mark}/Pots-{$mark}/Kettles-{$mark}/"],
            $this->shop->sql->column(
                'SELECT DISTINCT seo_path_info FROM seo_url WHERE foreign_key = UNHEX(?) AND is_canonical',
                $kettles,
            ),
        );
        self::assertStringNotContainsString("Kitchen {$mark}", $this->storefront->page($page));
    }

    /** @param list<string> $names */
    private function importCategories(array $names): void
    {
        $row = fn(string $name): array => ['category_path' => "{$name} {$this->mark}"];
        $this->import(array_map($row, $names), '--type=category');
    }

    /** @return list<string> */
    private function menuOf(string $page): array
    {
        $found = [];
        preg_match_all("/(Zinc|Amber|Moss) {$this->mark}/", $page, $found);

        return array_values(array_unique($found[1]));
    }
}
