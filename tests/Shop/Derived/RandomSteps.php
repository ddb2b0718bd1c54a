<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Shop\Derived;

use Fujin\Shuttle\Tests\Support\Csv;
use Fujin\Shuttle\Tests\Support\Derived\Recording;

/**
 * A catalog, and updates to it of each data type. It stays within one message of Shopware's indexer, which otherwise
 * needs two runs to settle.
 *
 * @phpstan-import-type Step from Recording
 * @phpstan-type Row = array<string, int|string>
 */
final class RandomSteps
{
    private const ROOTS = 14;

    private const PARENTS = ['P-1', 'P-2', 'P-3', 'P-4'];

    /** @var list<string> */
    private array $numbers = [];

    public function __construct(
        private readonly Dice $dice,
        private readonly RandomCells $cells,
    ) {}

    /** @return list<Step> */
    public function all(): array
    {
        $steps = [
            self::file('product', [...$this->roots(), self::twin('TWIN/1', 'Twin Café')]),
            self::file('product_variants', $this->variants('Red')),
            ['type' => 'sql', 'content' => self::handEdit()],
            self::file('product_variants', $this->variants('Sky blue')),
            self::file('product', [...$this->updates(), self::twin('TWIN 1', 'Twin Cafe')]),
        ];
        $later = [
            self::file('category', $this->categories()),
            self::file('entities_metadata', $this->renames()),
            self::file('inventory', $this->inventory()),
            self::file('product_extra', $this->extras()),
            self::file('product', $this->updates()),
        ];
        $updates = $this->dice->some(array_slice($later, offset: 2), 3, 3);

        // Renames come last, since other files would create the old names again.
        return [
            ...$steps,
            ...$updates,
            $this->backToFirstNames($steps[0]),
            ...array_slice($later, offset: 0, length: 2),
        ];
    }

    /** @return list<Row> */
    private function roots(): array
    {
        $rows = [];
        foreach (range(1, self::ROOTS) as $n) {
            $rows[] = [
                'product_number' => $this->numbers[] = "P-{$n}",
                'name' => "Item {$this->cells->text()}",
                'price' => $this->cells->amount(),
                'tax_rate' => 19,
                'visibility' => 'North|South',
                ...$this->cells->row(35),
            ];
        }
        // Later steps rely on these.
        $rows[] = [
            ...self::twin('ALL', 'Garden'),
            'categories' => implode('|', RandomCells::CATEGORIES),
            'properties' => 'Material:Steel',
            'manufacturer' => 'Acme',
        ];

        return $rows;
    }

    /** @return Row */
    private static function twin(string $number, string $category): array
    {
        $cells = ['name' => 'Same', 'price' => 1, 'tax_rate' => 19, 'visibility' => 'North', 'categories' => $category];

        return ['product_number' => $number, ...$cells];
    }

    /** @return list<Row> */
    private function variants(string $color): array
    {
        $rows = [];
        foreach (self::PARENTS as $parent) {
            foreach ($this->dice->some(['S', 'M', 'L'], 1, 3) as $size) {
                $rows[] = [
                    'product_number' => $this->numbers[] = "{$parent}.{$size}.{$color}",
                    'parent_product_number' => $parent,
                    'variant_options' => $this->dice->chance(85) ? "Size:{$size}|Color:{$color}" : "Size:{$size}",
                    ...$this->cells->row($this->dice->one([0, 10, 30])),
                ];
            }
        }

        return $rows;
    }

    /**
     * Expands two listings by color, keeps URLs as a merchant's own, leaves variants without a text in the system
     * language, and spoils what a reindex must repair.
     */
    private static function handEdit(): string
    {
        return "UPDATE product SET variant_listing_config = CONCAT('{\"displayParent\": ', product_number = 'P-2',
                ', \"configuratorGroupConfig\": [{\"expressionForListings\": true, \"id\": \"',
                (SELECT LOWER(HEX(property_group_id)) FROM property_group_translation WHERE name = 'Color'), '\"}]}')
            WHERE product_number IN ('P-1', 'P-2');
            UPDATE seo_url SET is_modified = 1, seo_path_info = CONCAT('own/', seo_path_info)
            WHERE foreign_key IN (SELECT id FROM product WHERE product_number IN ('P-5', 'P-6'));
            UPDATE product SET category_tree = NULL, available = 1, tax = NULL, states = NULL WHERE stock < 2;
            DELETE FROM product_translation WHERE language_id = 0x2fbb5fe2e29a4d70aa5854ce7ce3e20b
                AND product_id IN (SELECT id FROM product WHERE product_number LIKE 'P-1.%');
            UPDATE category SET child_count = 9;
            DELETE FROM product_search_keyword WHERE ranking = 700;
            DELETE FROM product_keyword_dictionary WHERE keyword LIKE 'i%'";
    }

    /** @return list<Row> */
    private function updates(): array
    {
        $update = fn(string $number): array => [
            'product_number' => $number,
            ...$this->cells->row($this->dice->one([4, 4, 25])),
        ];

        return array_map($update, $this->dice->some($this->numbers, 15, 25));
    }

    /**
     * Products get URLs again that they once had.
     *
     * @param Step $first
     * @return Step
     */
    private function backToFirstNames(array $first): array
    {
        $columns = array_flip(['product_number', 'name', 'active', 'visibility']);
        $names = static fn(array $row): array => array_intersect_key($row, $columns);

        return self::file('product', array_map($names, Csv::read($first['content'])));
    }

    /** @return list<Row> */
    private function inventory(): array
    {
        $row = fn(string $number): array => [
            'product_number' => $number,
            'stock' => $this->dice->between(0, 4),
            'price' => $this->dice->chance(30) ? $this->cells->amount() : '',
        ];

        return array_map($row, $this->dice->some($this->numbers, 10, 20));
    }

    /** @return list<Row> */
    private function extras(): array
    {
        $kinds = [
            ['_row_type' => 'PRODUCT_PROPERTY', 'group_name' => 'Material', 'option_name' => 'Steel'],
            ['_row_type' => 'PRODUCT_CUSTOM_FIELD', 'custom_field_name' => 'care', 'custom_field_value' => 'Wash cold'],
            ['_row_type' => 'CROSS_SELLING', 'cross_selling_name' => 'More', 'cross_selling_products' => 'ALL'],
        ];
        $row = fn(string $number): array => ['product_number' => $number, ...$this->dice->one($kinds)];

        return array_map($row, $this->dice->some($this->numbers, 8, 12));
    }

    /** @return list<Row> */
    private function categories(): array
    {
        $changes = [['name' => 'Größe 1'], ['name.de-DE' => 'Für Gärten'], ['active' => 0], ['type' => 'folder']];
        $changes = [...$changes, ['name.de-CH' => 'Chuchi', 'meta_title' => 'Meta']];
        $row = static fn(string $path, array $change): array => ['category_path' => $path, ...$change];

        return [
            ...array_map($row, RandomCells::CATEGORIES, $this->dice->some($changes, 5, 5)),
            ['category_path' => '> South > New > Link', 'type' => 'link'],
        ];
    }

    /** @return list<Row> */
    private function renames(): array
    {
        $option = ['_row_type' => 'PROPERTY_GROUP_OPTION', 'group_name' => 'Material', 'option_name' => 'Steel'];

        return [
            [
                '_row_type' => 'MANUFACTURER',
                'manufacturer_name' => 'Acme',
                'name' => 'Acme Two',
                'name.nl-NL' => 'Akme',
            ],
            [...$option, 'name' => 'Fine steel', 'name.de-CH' => 'Stahl'],
        ];
    }

    /**
     * @param list<Row> $rows
     * @return Step
     */
    private static function file(string $type, array $rows): array
    {
        return ['type' => $type, 'content' => Csv::write($rows)];
    }
}
