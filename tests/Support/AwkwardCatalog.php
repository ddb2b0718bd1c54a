<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Support;

/**
 * A file of each data type, full of awkward values. It escapes by the manual, and shares no code with the engine.
 *
 * @phpstan-type Row = array<string, int|string>
 */
final readonly class AwkwardCatalog
{
    /** @var array<string, list<string>> by table, the names that the shop must end up with */
    public array $names;

    /** @var list<string> */
    public array $numbers;

    public function __construct(
        private Awkward $any,
    ) {
        $counts = [
            'rule' => 4,
            'property_group' => 3,
            'property_group_option' => 4,
            'product_manufacturer' => 4,
            'category' => 8,
            'tag' => 4,
        ];
        $this->names = array_map($any->names(...), $counts);
        $this->numbers = preg_replace('/\p{Cc}/u', replacement: ' ', subject: $any->names(20));
    }

    /** @return list<Row> */
    public function rows(string $type): array
    {
        $rows = match ($type) {
            'rules' => array_map($this->rule(...), $this->names['rule']),
            'entities_metadata' => $this->metadata(),
            'category' => array_map($this->category(...), array_keys($this->names['category'])),
            'product' => array_map($this->product(...), $this->numbers),
            'product_variants' => array_map($this->variant(...), $this->numbers),
            'product_extra' => array_map($this->crossSelling(...), array_slice($this->numbers, offset: 12)),
            'inventory' => array_map(fn(string $number): array => [
                'product_number' => $number,
                'stock' => $this->any->oneOf([-2_147_483_648, -1, 0, 1_000, 2_147_483_647]),
            ], $this->numbers),
        };

        return array_map(static fn(array $row): array => array_map(self::guarded(...), $row), $rows);
    }

    /** @return Row */
    private function rule(string $name): array
    {
        $leaf = fn(): array => $this->any->oneOf([
            ['type' => 'cartCartAmount', 'value' => ['operator' => '>=', 'amount' => (float) $this->any->number()]],
            ['type' => 'customerLastName', 'value' => ['operator' => '=', 'lastName' => $this->any->text()]],
        ]);
        $either = ['type' => 'orContainer', 'children' => [$leaf(), $leaf()]];

        return [
            'name' => $name,
            'conditions' => json_encode($this->any->oneOf([
                [],
                [$leaf()],
                $either,
                [$leaf(), $either],
            ]), JSON_THROW_ON_ERROR),
            ...$this->any->someOf([
                'priority' => $this->any->upTo(2_000),
                'module_types' => '{"types":["price"]}',
                ...$this->texts('description'),
            ]),
        ];
    }

    /** @return list<Row> */
    private function metadata(): array
    {
        $rows = [[
            '_row_type' => 'CUSTOM_FIELD_SET',
            'custom_field_set_name' => 'specs',
            'custom_field_set_entities' => 'product|category',
        ]];
        foreach (['text', 'html', 'int', 'float', 'bool', 'datetime', 'json'] as $type) {
            $rows[] = [
                '_row_type' => 'CUSTOM_FIELD',
                'custom_field_set_name' => 'specs',
                'custom_field_name' => "a_{$type}",
                'custom_field_type' => $type,
            ];
        }
        foreach ($this->names['product_manufacturer'] as $name) {
            $rows[] = [
                '_row_type' => 'MANUFACTURER',
                'manufacturer_name' => $name,
                ...$this->texts('name.de-DE', 'link'),
            ];
        }
        foreach ($this->names['property_group'] as $group) {
            $rows[] = [
                '_row_type' => 'PROPERTY_GROUP',
                'group_name' => $group,
                'filterable' => $this->flag(),
                ...$this->texts('name.de-DE'),
            ];
            foreach ($this->names['property_group_option'] as $option) {
                $rows[] = [
                    '_row_type' => 'PROPERTY_GROUP_OPTION',
                    'group_name' => $group,
                    'option_name' => $option,
                    'option_position' => $this->any->upTo(9),
                ];
            }
        }

        return $rows;
    }

    /** @return Row */
    private function category(int $index): array
    {
        return [
            'category_path' => $this->path($index),
            ...$this->any->someOf([
                'visible' => $this->flag(),
                'type' => $this->any->oneOf(['page', 'folder', 'link']),
                'description' => $this->html(),
                ...$this->texts('name.de-DE', 'meta_title', 'keywords.de-DE', 'external_link'),
                ...$this->customFields(),
            ]),
        ];
    }

    /** @return Row */
    private function product(string $number): array
    {
        return [
            'product_number' => $number,
            'price' => $this->any->number(),
            'tax_rate' => $this->any->oneOf([19, 7, 0]),
            'tags' => self::listOf($this->any->someOf($this->names['tag'])),
            ...$this->texts('name'),
            ...$this->any->someOf([
                'price_net' => $this->any->number(),
                'price.USD' => $this->any->number(),
                'list_price' => $this->any->number(),
                'regulation_price_net' => $this->any->number(),
                ...$this->inheritable(),
            ]),
        ];
    }

    /** @return Row */
    private function variant(string $number): array
    {
        return [
            'product_number' => "{$number}.v",
            'parent_product_number' => $this->any->oneOf($this->numbers),
            'variant_options' => $this->options(),
            ...$this->any->someOf(['price' => $this->any->number(), ...$this->texts('name'), ...$this->inheritable()]),
        ];
    }

    /** @return Row */
    private function inheritable(): array
    {
        $tiers = fn(string $rule): string => strtr('R:1:A|R:1:B:USD|R:10:B:A', [
            'R' => self::escaped($rule),
            'A' => $this->any->number(),
            'B' => $this->any->number(),
        ]);

        return [
            'description' => $this->html(),
            'description.de-DE' => $this->html(),
            'purchase_price' => $this->any->number(),
            'weight' => $this->any->number(),
            'purchase_unit' => $this->any->number(),
            'active' => $this->flag(),
            'is_closeout' => $this->flag(),
            'min_purchase' => $this->any->upTo(1_000),
            'release_date' => $this->time(),
            'delivery_time' => '1-3 days',
            'manufacturer' => $this->any->oneOf($this->names['product_manufacturer']),
            'categories' => implode('|', array_map(
                $this->path(...),
                array_keys($this->any->someOf($this->names['category'])),
            )),
            'visibility' => $this->any->oneOf(['Storefront', 'Storefront:link|Headless:search']),
            'properties' => $this->options(),
            // A cell that starts with `[{` would be JSON.
            'advanced_prices' => '|' . implode('|', array_map($tiers, $this->any->someOf($this->names['rule']))),
            'search_keywords' => self::listOf($this->any->names(2)),
            ...$this->texts('name.de-DE', 'meta_title', 'keywords', 'ean', 'manufacturer_number', 'pack_unit.de-DE'),
            ...$this->customFields(),
        ];
    }

    /** @return Row */
    private function crossSelling(string $number): array
    {
        return [
            '_row_type' => 'CROSS_SELLING',
            'product_number' => $number,
            'cross_selling_name' => $this->any->names(1)[0],
            'cross_selling_products' => self::listOf($this->any->someOf(array_slice(
                $this->numbers,
                offset: 0,
                length: 5,
            ))),
            ...$this->any->someOf([
                'cross_selling_active' => $this->flag(),
                'cross_selling_limit' => 3,
                ...$this->texts('cross_selling_name.de-DE'),
            ]),
        ];
    }

    /** @return Row */
    private function customFields(): array
    {
        return [
            'custom.a_html' => $this->html(),
            'custom.a_int' => $this->any->oneOf([0, -1, 1_000, PHP_INT_MAX]),
            'custom.a_float' => $this->any->number(),
            'custom.a_bool' => $this->flag(),
            'custom.a_datetime' => $this->time(),
            'custom.a_json' => json_encode(['k' => [$this->any->text(), 1.5, null]], JSON_THROW_ON_ERROR),
            ...$this->texts('custom.a_text', 'custom.a_text.de-DE'),
        ];
    }

    /** @return Row */
    private function texts(string ...$headers): array
    {
        return array_combine($headers, array_map($this->any->text(...), $headers));
    }

    private function options(): string
    {
        $pair = fn(string $group): string => (
            self::escaped($group) . ':' . self::escaped($this->any->oneOf($this->names['property_group_option']))
        );

        return implode('|', array_map($pair, $this->any->someOf($this->names['property_group'])));
    }

    /** The last two are a tree of their own. */
    private function path(int $index): string
    {
        $above = match ($index) {
            0, 1 => '',
            6 => '> ',
            7 => "{$this->path(6)} > ",
            default => "{$this->path(intdiv($index - 2, num2: 2))} > ",
        };

        return $above . self::escaped($this->names['category'][$index]);
    }

    private function html(): string
    {
        return '<p>' . htmlspecialchars($this->any->text(), ENT_NOQUOTES) . '<br /><a href="/a?b=1&amp;c=2">x</a></p>';
    }

    private function time(): string
    {
        return $this->any->oneOf(['2027-01-31', '1999-12-31 23:59:59.999', '2030-06-01T00:30:00+02:00']);
    }

    private function flag(): int
    {
        return $this->any->oneOf([0, 1]);
    }

    /** @param array<int, string> $names */
    private static function listOf(array $names): string
    {
        return implode('|', array_map(self::escaped(...), $names));
    }

    private static function escaped(string $name): string
    {
        return addcslashes($name, characters: '\\|>:');
    }

    private static function guarded(int|string $cell): string
    {
        $isMisread = preg_match('/^\'*([\t\r]|\s*([=+@]|-(?![\d.,]+\z)|__CLEAR__\s*\z))/u', (string) $cell) === 1;

        return $isMisread ? "'{$cell}" : (string) $cell;
    }
}
