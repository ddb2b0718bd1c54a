<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Import;

use Fujin\Shuttle\Tests\Support\ImportTestCase;

/** What a list cell replaces, for categories, properties, visibilities and tags. */
final class ListTest extends ImportTestCase
{
    private const CELLS = [
        'categories' => 'Men > Shoes | Sale',
        'properties' => 'Color:Red|Color:Blue|Size:M',
        'visibility' => 'Storefront:all|Headless:link',
        'tags' => 'New|Eco',
    ];

    private const STORED = [
        'categories' => ['Home/Men/Shoes', 'Home/Sale'],
        'properties' => ['Color=Blue', 'Color=Red', 'Size=M'],
        'visibility' => ['Headless' => 10, 'Storefront' => 30],
        'tags' => ['Eco', 'New'],
    ];

    private const OTHER_CELLS = [
        'categories' => 'Women',
        'properties' => 'Color:Green',
        'visibility' => 'Storefront:search',
        'tags' => 'Gift',
    ];

    protected function setUp(): void
    {
        parent::setUp();
        $this->create('A', self::CELLS);
    }

    public function test_a_new_product_gets_its_lists(): void
    {
        self::assertSame(self::STORED, $this->lists());
    }

    public function test_a_cell_replaces_only_what_it_speaks_of(): void
    {
        $this->update('A', self::OTHER_CELLS);

        self::assertSame(
            [
                'categories' => ['Home/Women'],
                'properties' => ['Color=Green', 'Size=M'],
                'visibility' => ['Headless' => 10, 'Storefront' => 20],
                'tags' => ['Gift'],
            ],
            $this->lists(),
        );
    }

    public function test_add_never_removes(): void
    {
        $this->update('A', self::OTHER_CELLS, '--lists=add');

        self::assertSame(
            [
                'categories' => ['Home/Men/Shoes', 'Home/Sale', 'Home/Women'],
                'properties' => ['Color=Blue', 'Color=Green', 'Color=Red', 'Size=M'],
                'visibility' => ['Headless' => 10, 'Storefront' => 20],
                'tags' => ['Eco', 'Gift', 'New'],
            ],
            $this->lists(),
        );
    }

    public function test_clear_empties_a_list(): void
    {
        $this->update('A', self::everyList('__CLEAR__'));

        self::assertSame(array_fill_keys(array_keys(self::CELLS), []), $this->lists());
    }

    public function test_add_ignores_clear_and_none(): void
    {
        $this->assertUnchangedBy([self::everyList('__CLEAR__')], '--lists=add');
        $this->assertUnchangedBy("product_number,visibility\nA,Storefront:none\n", '--lists=add');
    }

    public function test_a_blank_cell_keeps_a_list(): void
    {
        $this->assertUnchangedBy([self::everyList('')]);
    }

    public function test_order_spaces_and_repeats_make_no_difference(): void
    {
        $this->assertUnchangedBy([[
            'product_number' => 'A',
            'categories' => 'Sale|Men>Shoes|Sale',
            'properties' => 'Size : M | Color:Blue|Color:Red|Color:Red|',
            'visibility' => 'Headless : link | Storefront:all',
            'tags' => ' Eco | New|Eco',
        ]]);
    }

    public function test_none_removes_one_sales_channel(): void
    {
        $this->update('A', ['visibility' => 'Headless:none']);

        self::assertSame(['Storefront' => 30], $this->product('A')->visibilities());
    }

    public function test_a_group_column_speaks_only_of_its_group(): void
    {
        $this->update('A', ['property.Color' => 'Red|Green', 'property.Fit' => 'Slim', 'property.Size' => '']);
        self::assertSame(['Color=Green', 'Color=Red', 'Fit=Slim', 'Size=M'], $this->product('A')->properties());

        $this->update('A', ['property.Color' => '__CLEAR__']);
        self::assertSame(['Fit=Slim', 'Size=M'], $this->product('A')->properties());
    }

    public function test_a_repeat_clears_a_group_that_an_earlier_row_creates(): void
    {
        $this->import("product_number,property.Fit\nA,Slim\nA,__CLEAR__\n");

        self::assertSame(self::STORED['properties'], $this->product('A')->properties());
    }

    public function test_a_backslash_escapes_the_delimiters(): void
    {
        $this->create('B', [
            'categories' => 'In\|Out > A\>B',
            'properties' => 'Ratio\:Screen:16\:9',
            'tags' => 'a\|b|c\\\\',
        ]);

        self::assertSame(['Home/In|Out/A>B'], $this->product('B')->categories());
        self::assertSame(['Ratio:Screen=16:9'], $this->product('B')->properties());
        self::assertSame(['a|b', 'c\\'], $this->product('B')->tags());
    }

    public function test_the_settings_choose_the_delimiters(): void
    {
        $this->shop->configure('FujinShuttle.config.listDelimiter', ';');
        $this->shop->configure('FujinShuttle.config.categoryPathDelimiter', '/');

        $this->assertUnchangedBy([['product_number' => 'A', 'categories' => 'Men/Shoes;Sale', 'tags' => 'New;Eco']]);
    }

    /**
     * @testWith [30, ["", ":", ":visible", ":ALL", ":Visible everywhere", ":30", ":VISIBILITY_ALL"]]
     *           [20, [":hidden_in_listings", ":search", ":Hidden in listings", ":20", ":visibility_search"]]
     *           [10, [":link_only", ":link", ":hidden in listings and search", ":10", ":VISIBILITY_LINK"]]
     * @param list<string> $spellings
     */
    public function test_a_visibility_level_has_many_spellings(int $level, array $spellings): void
    {
        $rows = array_map(static fn(string $end): array => self::newProduct("V{$end}", [
            'visibility' => "Storefront{$end}",
        ]), $spellings);
        $this->import($rows);

        foreach ($spellings as $end) {
            self::assertSame(['Storefront' => $level], $this->product("V{$end}")->visibilities(), $end);
        }
    }

    /** @return array<string, string> */
    private static function everyList(string $cell): array
    {
        return ['product_number' => 'A'] + array_fill_keys(array_keys(self::CELLS), $cell);
    }

    /** @return array<string, array<array-key, mixed>> */
    private function lists(): array
    {
        $product = $this->product('A');

        return [
            'categories' => $product->categories(),
            'properties' => $product->properties(),
            'visibility' => $product->visibilities(),
            'tags' => $product->tags(),
        ];
    }
}
