<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Bench;

/**
 * Rows of Shopware's own files, by their index.
 *
 * @phpstan-type Row = array<string, float|int|string>
 */
final readonly class ShopwareRows
{
    public const OPTIONS = 300;

    public const CATEGORIES = 500;

    private const TOP_LEVEL = 20;

    /** The ids are in hex. */
    public function __construct(
        private int $products,
        private string $root,
        private string $tax,
        private string $rule,
    ) {}

    /** @return Row the cells that our own files have too */
    public static function basics(int $index): array
    {
        return [
            'product_number' => Generator::key($index),
            'stock' => $index % 500,
            'name' => "Product {$index}",
            'description' => '<p>' . str_repeat("Words about product {$index}. ", times: 14) . '</p>',
            'price_net' => 100 + ($index % 90),
            'price_gross' => 1.19 * (100 + ($index % 90)),
        ];
    }

    /** @return Row */
    public function category(int $index): array
    {
        $parent = $index < self::TOP_LEVEL ? $this->root : self::ids('c', self::TOP_LEVEL, $index);

        return ['id' => md5("c{$index}"), 'parent_id' => $parent, 'name' => "Shelf {$index}", 'visible' => 1];
    }

    /** @return Row */
    public function option(int $index): array
    {
        $group = 'Group ' . ($index % 12);

        return [
            'id' => md5("o{$index}"),
            'name' => "Option {$index}",
            'group_id' => md5($group),
            'group_name' => $group,
        ];
    }

    /** @return Row */
    public function product(int $index): array
    {
        $maker = 'Maker ' . ($index % 200);

        return [
            'id' => md5("p{$index}"),
            'parent_id' => '',
            ...self::basics($index),
            'tax_id' => $this->tax,
            'manufacturer_id' => md5($maker),
            'manufacturer_name' => $maker,
            'categories' => self::ids('c', self::CATEGORIES, $index, (7 * $index) + 1),
            'sales_channel' => 'Storefront',
            'propertyIds' => self::ids('o', self::OPTIONS, ...range($index, $index + 200, step: 50)),
        ];
    }

    /** @return Row two for each of half the products */
    public function tier(int $index): array
    {
        return [
            'id' => md5("t{$index}"),
            'product_id' => md5('p' . intdiv($index, num2: 2)),
            'rule_id' => $this->rule,
            'price_net' => 8,
            'price_gross' => '9.52',
            'quantity_start' => 1 + (9 * ($index % 2)),
        ];
    }

    /** @return Row */
    public function crossSelling(int $index): array
    {
        return [
            'id' => md5("x{$index}"),
            'name' => 'Goes well with',
            'product_id' => md5("p{$index}"),
            'type' => 'productList',
            'assigned_products' => self::ids('p', $this->products, ...range($index + 1, $index + 3)),
        ];
    }

    private static function ids(string $kind, int $count, int ...$indexes): string
    {
        return implode('|', array_map(static fn(int $index): string => md5($kind . ($index % $count)), $indexes));
    }
}
