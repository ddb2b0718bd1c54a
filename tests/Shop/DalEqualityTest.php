<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Shop;

use Fujin\Shuttle\Tests\Shop\Support\CatalogRows;
use Fujin\Shuttle\Tests\Shop\Support\ShopTestCase;

/** The same products, written through Shopware's DAL and through us, are the same rows. */
final class DalEqualityTest extends ShopTestCase
{
    private const HTML = <<<'HTML'
        <h2 class=lead style="color: RED; position: fixed; margin: 0 4px">Gr&ouml;&szlig;e &amp; Ma&#223;e</h2>
        <p onclick="steal()">A <B>bold</B> claim<br>5 &lt; 7 <a href="https://example.org/a b?x=1&y=2" target=_blank>more</a>
        <a href="javascript:steal()">less</a><script>steal()</script><!-- note -->
        <ul><li>one<li>two</ul><table border=1><tr><td colspan="2">cell</table>
        <figure><img src="/a.jpg" alt='A "kettle"'><figcaption>Steel</figcaption></figure><iframe src="/x"></iframe>
        HTML;

    /** The type, the cell and the DAL's value. */
    private const CUSTOM_FIELDS = [
        'text' => ['text', 'Größe <b>M</b> / L', 'Größe <b>M</b> / L'],
        'html' => ['html', '<p>Care<script>steal()</script></p>', '<p>Care<script>steal()</script></p>'],
        'int' => ['int', '12', 12],
        'float' => ['float', '2.5', 2.5],
        'whole' => ['float', '3', 3.0],
        'bool' => ['bool', '0', false],
        'time' => ['datetime', '2030-06-01T01:30:00+02:00', '2030-06-01T01:30:00+02:00'],
        'select' => ['select', 'oak', 'oak'],
        'multi' => ['select', 'oak|ash', ['oak', 'ash']],
        'color' => ['colorpicker', '#ff0000', '#ff0000'],
        'json' => ['json', '{"a": [1, "2"]}', ['a' => [1, '2']]],
        'price' => [
            'price',
            '11.9',
            [['currencyId' => self::DEFAULT_CURRENCY, 'net' => 10.0, 'gross' => 11.9, 'linked' => true]],
        ],
    ];

    /** Cells and DAL fields that differ only in the spelling of their names. */
    private const PLAIN = [
        'stock' => 42,
        'manufacturer_number' => 'NL-7',
        'ean' => '2000000001005',
        'weight' => 0.85,
        'width' => 120.5,
        'height' => 200.0,
        'length' => 90.25,
        'active' => true,
        'mark_as_topseller' => true,
        'is_closeout' => true,
        'shipping_free' => true,
        'min_purchase' => 2,
        'max_purchase' => 20,
        'purchase_steps' => 2,
        'purchase_unit' => 0.75,
        'reference_unit' => 1.0,
        'restock_time' => 14,
        'release_date' => '2030-01-31T08:30:00+01:00',
        'description' => self::HTML,
        'meta_title' => 'Kettle & more',
        'meta_description' => 'A <i>thin</i> spout',
        'keywords' => 'kettle, coffee',
        'pack_unit' => 'box',
        'pack_unit_plural' => 'boxes',
    ];

    private string $unit;

    private string $rule;

    public function test_products_with_every_column_and_with_the_fewest(): void
    {
        $this->createWhatAnImportOnlyNames();
        $this->writeThroughTheDal();
        $expected = CatalogRows::of($this->shop, $this->made);
        $this->made->remove();

        $this->createWhatAnImportOnlyNames();
        $fewest = $this->change('B', ['name' => "Plain {$this->mark}", 'price' => '19.99', 'tax_rate' => '19']);
        $rows = [$this->fullRow(), $fewest];
        $this->import($rows);

        self::assertCount(2, $expected['product by id']);
        self::assertSame($expected, CatalogRows::of($this->shop, $this->made));
        self::assertSame(['unchanged' => 2], $this->import($rows)->counts());
    }

    private function createWhatAnImportOnlyNames(): void
    {
        [$this->unit, $this->rule] = [self::newId(), self::newId()];
        $fields = [];
        foreach (self::CUSTOM_FIELDS as $name => [$type]) {
            $component = $name === 'multi' ? 'sw-multi-select' : 'sw-field';
            $fields[] = [
                'name' => "{$this->mark}_{$name}",
                'type' => $type,
                'config' => ['componentName' => $component],
            ];
        }
        $this->shop->upsert([
            'unit' => [['id' => $this->unit, 'name' => "Litre {$this->mark}", 'shortCode' => 'l']],
            'rule' => [['id' => $this->rule, 'name' => "Trade {$this->mark}", 'priority' => 1]],
            'custom_field_set' => [[
                'name' => $this->mark,
                'customFields' => $fields,
                'relations' => [['entityName' => 'product']],
            ]],
        ]);
    }

    /** @return array<string, int|string> */
    private function fullRow(): array
    {
        $mark = $this->mark;
        $custom = [];
        foreach (self::CUSTOM_FIELDS as $name => [, $cell]) {
            $custom["custom.{$mark}_{$name}"] = $cell;
        }

        return $this->change('A', [
            ...array_map(strval(...), self::PLAIN),
            ...$custom,
            'name' => "Gooseneck kettle {$mark}",
            'name.de-DE' => "Schwanenhalskessel {$mark}",
            'description.de-DE' => '<p>Dünner Ausguss</p>',
            "custom.{$mark}_text.de-DE" => 'Eiche',
            'search_keywords' => 'pourover|Drip pot',
            'tax_rate' => '19',
            'price' => '59.90',
            'list_price' => '69.90',
            'regulation_price' => '64.90',
            'regulation_price_net' => '54',
            'purchase_price' => '23.80',
            'price.USD' => '64',
            'price_net.USD' => '53',
            'list_price.USD' => '119',
            'purchase_price.USD' => '35.70',
            'advanced_prices' => "Trade {$mark}:1:47.60|Trade {$mark}:10:45:37|Trade {$mark}:10:50:42:USD",
            'manufacturer' => "Nordlicht {$mark}",
            'delivery_time' => $this->deliveryTime()['name'],
            'unit' => "Litre {$mark}",
            'categories' => "Kitchen {$mark} > Coffee {$mark}|Kitchen {$mark} > Tea {$mark}",
            'visibility' => "{$this->storefront->name}:search",
            'properties' => "Color {$mark}:Black {$mark}|Color {$mark}:Steel {$mark}",
            'tags' => "Gift {$mark}|New {$mark}",
        ]);
    }

    private function writeThroughTheDal(): void
    {
        [$kitchen, $coffee, $tea, $group, $black, $steel] = array_map(self::newId(...), range(1, end: 6));
        $root = $this->storefront->rootCategory;
        $named = fn(string $name, array $fields = []): array => ['name' => "{$name} {$this->mark}", ...$fields];
        $this->shop->upsert([
            'category' => [
                $named('Kitchen', [
                    'id' => $kitchen,
                    'parentId' => $root,
                    'afterCategoryId' => $this->lastChild($root),
                ]),
                $named('Coffee', ['id' => $coffee, 'parentId' => $kitchen]),
                $named('Tea', ['id' => $tea, 'parentId' => $kitchen, 'afterCategoryId' => $coffee]),
            ],
            'property_group' => [
                $named('Color', [
                    'id' => $group,
                    'options' => [$named('Black', ['id' => $black]), $named('Steel', ['id' => $steel])],
                ]),
            ],
            'product' => [
                $named('Gooseneck kettle', [
                    ...$this->dalFields(),
                    ...$this->dalPrices(),
                    'manufacturer' => $named('Nordlicht'),
                    'categories' => [['id' => $coffee], ['id' => $tea]],
                    'properties' => [['id' => $black], ['id' => $steel]],
                    'tags' => [$named('Gift'), $named('New')],
                ]),
                $named('Plain', [
                    'productNumber' => $this->number('B'),
                    'stock' => 0,
                    'taxId' => $this->taxId(),
                    'price' => [self::linked(19.99, net: 16.798_319_327_731)],
                ]),
            ],
        ]);
    }

    /** @return array<string, mixed> */
    private function dalFields(): array
    {
        $camelCase = static fn(string $column): string => lcfirst(str_replace(
            '_',
            replace: '',
            subject: ucwords($column, separators: '_'),
        ));
        $custom = [];
        foreach (self::CUSTOM_FIELDS as $name => [, , $value]) {
            $custom["{$this->mark}_{$name}"] = $value;
        }

        return [
            ...array_combine(array_map($camelCase, array_keys(self::PLAIN)), self::PLAIN),
            'productNumber' => $this->number('A'),
            'customFields' => $custom,
            'customSearchKeywords' => ['pourover', 'Drip pot'],
            'translations' => [
                'de-DE' => [
                    'name' => "Schwanenhalskessel {$this->mark}",
                    'description' => '<p>Dünner Ausguss</p>',
                    'customFields' => ["{$this->mark}_text" => 'Eiche'],
                ],
            ],
            'taxId' => $this->taxId(),
            'unitId' => $this->unit,
            'deliveryTimeId' => $this->deliveryTime()['id'],
            'visibilities' => [['salesChannelId' => $this->storefront->id, 'visibility' => 20]],
        ];
    }

    /** @return array<string, mixed> */
    private function dalPrices(): array
    {
        $usd = (string) $this->shop->sql->value("SELECT LOWER(HEX(id)) FROM currency WHERE iso_code = 'USD'");

        return [
            'price' => [
                [
                    ...self::linked(59.9, net: 50.336_134_453_782),
                    'listPrice' => self::linked(69.9, net: 58.739_495_798_319),
                    'regulationPrice' => self::unlinked(64.9, net: 54.0),
                ],
                [
                    ...self::unlinked(64.0, net: 53.0, currency: $usd),
                    'listPrice' => self::linked(119.0, net: 100.0, currency: $usd),
                ],
            ],
            'purchasePrices' => [self::linked(23.8, net: 20.0), self::linked(35.7, net: 30.0, currency: $usd)],
            'prices' => [
                [
                    'ruleId' => $this->rule,
                    'quantityStart' => 1,
                    'quantityEnd' => 9,
                    'price' => [self::linked(47.6, net: 40.0)],
                ],
                [
                    'ruleId' => $this->rule,
                    'quantityStart' => 10,
                    'price' => [self::unlinked(45.0, net: 37.0), self::unlinked(50.0, net: 42.0, currency: $usd)],
                ],
            ],
        ];
    }

    /** @return array<string, mixed> */
    private static function linked(float $gross, float $net, string $currency = self::DEFAULT_CURRENCY): array
    {
        return ['currencyId' => $currency, 'net' => $net, 'gross' => $gross, 'linked' => true];
    }

    /** @return array<string, mixed> */
    private static function unlinked(float $gross, float $net, string $currency = self::DEFAULT_CURRENCY): array
    {
        return [...self::linked($gross, $net, $currency), 'linked' => false];
    }

    /** @return array<string, int|string|null> */
    private function deliveryTime(): array
    {
        return $this->shop->sql->rows(
            'SELECT LOWER(HEX(delivery_time_id)) AS id, name FROM delivery_time_translation WHERE language_id = UNHEX(?) ORDER BY name',
            self::SYSTEM_LANGUAGE,
        )[0];
    }

    private function lastChild(string $parent): int|string|null
    {
        return $this->shop->sql->value('SELECT LOWER(HEX(c.id)) FROM category c LEFT JOIN category next ON next.after_category_id = c.id
             WHERE c.parent_id = UNHEX(?) AND next.id IS NULL', $parent);
    }
}
