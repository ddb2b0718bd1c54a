<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Import;

use Fujin\Shuttle\Tests\Support\ImportTestCase;
use Fujin\Shuttle\Tests\Support\Json;
use Fujin\Shuttle\Tests\Support\StoredProduct;

/** The columns that hold one value. */
final class ColumnTest extends ImportTestCase
{
    /** By header: a cell, a second cell, and what is stored after the second is cleared. */
    private const COLUMNS = [
        'description' => ['<p>Oak</p>', '<p>Ash</p>', null],
        'meta_title' => ['Buy oak', 'Buy ash', null],
        'meta_description' => ['About oak', 'About ash', null],
        'keywords' => ['oak, wood', 'ash, wood', null],
        'pack_unit' => ['box', 'crate', null],
        'pack_unit_plural' => ['boxes', 'crates', null],
        'name.de-DE' => ['Eiche', 'Esche', null],
        'description.de-DE' => ['<p>Größe</p>', '<p>Maße</p>', null],
        'meta_title.de-DE' => ['Eiche kaufen', 'Esche kaufen', null],
        'meta_description.de-DE' => ['Über Eiche', 'Über Esche', null],
        'keywords.de-DE' => ['Eiche, Holz', 'Esche, Holz', null],
        'pack_unit.de-DE' => ['Karton', 'Kiste', null],
        'pack_unit_plural.de-DE' => ['Kartons', 'Kisten', null],
        'manufacturer' => ['Acme', 'Bolt & Co', null],
        'manufacturer_number' => ['007', '7', null],
        'ean' => ['0012345678905', '2000000001005', null],
        'delivery_time' => ['1-3 days', '2-5 days', null],
        'unit' => ['Kilogram', 'Litre', null],
        'weight' => ['1.25', '0.5', null],
        'width' => ['10.5', '11', null],
        'height' => ['20', '20.25', null],
        'length' => ['30.75', '31', null],
        'purchase_unit' => ['0.75', '0.3333', null],
        'reference_unit' => ['1', '100', null],
        'mark_as_topseller' => ['0', '1', '0'],
        'is_closeout' => ['0', '1', '0'],
        'shipping_free' => ['0', '1', '0'],
        'min_purchase' => ['2', '3', '1'],
        'purchase_steps' => ['4', '5', '1'],
        'max_purchase' => ['60', '70', null],
        'restock_time' => ['8', '9', null],
        'release_date' => ['2030-01-31 08:30:00', '2031-02-01 00:00:00', null],
    ];

    /** Columns that a main product cannot be without. */
    private const REQUIRED = ['name' => ['Oak', 'Ash'], 'stock' => ['7', '-2'], 'active' => ['1', '0']];

    protected function setUp(): void
    {
        parent::setUp();
        $this->shop->addUnit('Kilogram', 'kg');
        $this->shop->addUnit('Litre', 'l');
    }

    public function test_a_new_product_stores_every_column(): void
    {
        $this->create('A', self::cells(0));

        self::assertSame(self::cells(0), $this->stored('A'));
    }

    public function test_an_update_stores_every_column(): void
    {
        $this->create('A', self::cells(0));
        $this->update('A', self::cells(1));

        self::assertSame(self::cells(1), $this->stored('A'));
        $this->assertUnchangedBy([['product_number' => 'A'] + self::cells(1)]);
    }

    public function test_each_column_changes_alone(): void
    {
        $before = [];
        $changes = [];
        foreach (self::cells(1) as $header => $cell) {
            $before[] = self::newProduct($header, self::cells(0));
            $changes[] = ['product_number' => $header, $header => $cell];
        }
        $this->import($before);

        self::assertSame(['updated' => count($changes)], $this->import($changes)->counts());
        foreach (self::cells(1) as $header => $cell) {
            self::assertSame(array_replace(self::cells(0), [$header => $cell]), $this->stored($header));
        }
    }

    public function test_blank_cells_keep_the_stored_values(): void
    {
        $this->create('A', self::cells(1));

        $this->assertUnchangedBy([['product_number' => 'A'] + array_fill_keys(array_keys(self::cells(1)), value: '')]);
    }

    public function test_clear_removes_a_value_or_restores_its_default(): void
    {
        $this->create('A', self::cells(1));
        $clear = array_fill_keys(array_keys(self::COLUMNS), value: '__CLEAR__');
        $this->update('A', $clear);

        $cleared = array_map(static fn(array $values): ?string => $values[2], self::COLUMNS);
        self::assertSame(array_replace(self::cells(1), $cleared), $this->stored('A'));
        $this->assertUnchangedBy([['product_number' => 'A'] + $clear]);
    }

    /**
     * @testWith ["name"]
     *           ["price"]
     *           ["tax_rate"]
     *           ["stock"]
     *           ["active"]
     */
    public function test_what_a_main_product_needs_cannot_be_cleared(string $header): void
    {
        $this->create('A');

        $this->assertRowRefused(['product_number' => 'A', $header => '__CLEAR__'], "row 2, {$header}: ");
    }

    public function test_search_keywords_are_a_list_for_each_language(): void
    {
        $this->create('A', ['search_keywords' => 'sofa | couch', 'search_keywords.de-DE' => 'Größe']);
        $keywords = fn(string $locale): array => Json::decode($this->product('A')->text(
            'custom_search_keywords',
            $locale,
        ));
        self::assertSame([['sofa', 'couch'], ['Größe']], [$keywords('en-GB'), $keywords('de-DE')]);

        $this->update('A', ['search_keywords' => 'settee']);
        self::assertSame([['settee'], ['Größe']], [$keywords('en-GB'), $keywords('de-DE')]);

        $this->update('A', ['search_keywords' => '__CLEAR__']);
        self::assertSame([[], ['Größe']], [$keywords('en-GB'), $keywords('de-DE')]);
    }

    public function test_a_unit_is_also_found_by_its_short_code(): void
    {
        $this->create('A', ['unit' => 'kg']);

        self::assertSame('Kilogram', $this->product('A')->nameOf('unit'));
    }

    public function test_a_release_date_is_stored_in_utc(): void
    {
        $this->import([
            self::newProduct('A', ['release_date' => '2030-06-01']),
            self::newProduct('B', ['release_date' => '2030-06-01T01:30:00+02:00']),
        ]);

        self::assertSame(
            ['A' => '2030-06-01 00:00:00.000', 'B' => '2030-05-31 23:30:00.000'],
            $this->all('release_date'),
        );
    }

    public function test_more_decimals_than_the_column_keeps_are_no_change_the_next_time(): void
    {
        $this->create('A', ['width' => '1.23456']);

        self::assertSame('1.235', $this->product('A')->get('width'));
        $this->assertUnchangedBy([['product_number' => 'A', 'width' => '1.23456']]);
    }

    /** @return array<string, string> */
    private static function cells(int $version): array
    {
        return array_map(static fn(array $values): string => $values[$version], self::COLUMNS + self::REQUIRED);
    }

    /** @return array<string, string|null> the product as cells */
    private function stored(string $number): array
    {
        $product = $this->product($number);
        $cells = [];
        foreach (array_keys(self::cells(0)) as $header) {
            $value = self::read($product, ...explode('.', $header));
            $cells[$header] = $value === null ? null : (string) $value;
        }

        return $cells;
    }

    private static function read(StoredProduct $product, string $column, string $locale = 'en-GB'): int|string|null
    {
        return match ($column) {
            'name',
            'description',
            'meta_title',
            'meta_description',
            'keywords',
            'pack_unit',
            'pack_unit_plural',
                => $product->text($column, $locale),
            'manufacturer' => $product->nameOf('product_manufacturer'),
            'delivery_time', 'unit' => $product->nameOf($column),
            'weight', 'width', 'height', 'length', 'purchase_unit', 'reference_unit' => $product->get(
                "CAST({$column} + 0e0 AS CHAR)",
            ),
            'release_date' => $product->get('LEFT(release_date, 19)'),
            default => $product->get($column),
        };
    }
}
