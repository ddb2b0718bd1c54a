<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Shop\Derived;

/** Values for the columns that derived data depend on. */
final readonly class RandomCells
{
    public const CATEGORIES = ['Küche', 'Küche > Tee & Café', 'Küche > Tee & Café > Grün', 'Garden', 'Garden > Tools'];

    public const MAKERS = ['Acme', 'Müller & Söhne', '0'];

    private const WORDS = [
        'Kettle',
        'kettle',
        'Bürste',
        'Größe',
        'the',
        'der',
        'für',
        'Acme',
        'XL',
        'x',
        '0',
        '500',
        '1.5l',
        '3/4"',
        'a@b',
        'T-Shirt',
        '(new)',
        'a < b',
        '&amp;',
        '&eacute;t&eacute;',
        '<b>bold</b>',
        '椅子',
        '😀',
    ];

    /** The sandbox has no transliteration for these, so they stay out of recordings. */
    private const FOREIGN_WORDS = ['ΣΟΦΟΣ', 'Щётка', 'İstanbul', 'm²', 'Łódź', 'हिन्दी', 'Ⅳ', 'ǅ'];

    private const CLEAR = '__CLEAR__';

    public function __construct(
        private Dice $dice,
        private bool $foreign,
    ) {}

    public function text(): string
    {
        $words = [...self::WORDS, ...($this->foreign ? self::FOREIGN_WORDS : [])];

        return implode(' ', $this->dice->some($words, 1, 4));
    }

    public function amount(): string
    {
        return $this->dice->one(['10', '19.99', '0.5', '1234.56', '7']);
    }

    /** @return array<string, int|string> each column with this chance */
    public function row(int $percent): array
    {
        $cells = array_filter($this->columns(), fn(): bool => $this->dice->chance($percent));
        // Other currencies and list prices need the price.
        $needsPrice = array_intersect_key($cells, ['list_price' => true, 'price.USD' => true]) !== [];

        return $needsPrice ? $cells + ['price' => $this->amount()] : $cells;
    }

    /** @return array<string, int|string> */
    private function columns(): array
    {
        $dice = $this->dice;
        $list = static fn(array $choices): string => implode('|', $dice->some($choices, 1, 2));
        $clearable = [
            'name.de-DE' => $this->text(),
            'name.de-CH' => $this->text(),
            'description' => "<p>{$this->text()}<br>{$this->text()}</p>" . str_repeat(' word', $dice->one([0, 0, 120])),
            'description.nl-NL' => "<ul><li>{$this->text()}</li></ul>",
            'meta_title' => $this->text(),
            'meta_description.de-DE' => $this->text(),
            'search_keywords' => $list(['Water Boiler', 'x', '0', 'Größe']),
            'custom.care' => $this->text(),
            'custom.care.de-DE' => $this->text(),
            'ean' => $dice->one(['4006381333931', '0']),
            'manufacturer_number' => $dice->one(['MN 7/b', 'x']),
            'manufacturer' => $dice->one(self::MAKERS),
            'unit' => 'Litre',
            'purchase_unit' => $dice->one(['0.75', '2']),
            'reference_unit' => $dice->one(['1', '0.1']),
            'is_closeout' => $dice->between(0, 1),
            'min_purchase' => $dice->one([1, 3]),
            'categories' => $list([...self::CATEGORIES, '> South > Beach', '> Footer > Help']),
            'properties' => $list(['Material:Steel', 'Material:Öko Wolle', 'Fit:Slim']),
            'tags' => $list(['Sale', 'Top Pick']),
            'advanced_prices' => $dice->one([
                'Club:1:6|Club:1:7:USD',
                'Trade:1:9.9|Club:1:8|Club:10:7.5',
                'Trade:none',
            ]),
            'list_price' => $dice->one(['30', '2000']),
            'price.USD' => $this->amount(),
        ];

        return [
            ...array_map(static fn(int|string $cell): int|string => $dice->chance(20)
                ? self::CLEAR
                : $cell, $clearable),
            'name' => "Item {$this->text()}",
            'price' => $this->amount(),
            'tax_rate' => $dice->one([19, 7]),
            'stock' => $dice->between(0, 4),
            'active' => (int) $dice->chance(70),
            'visibility' => $dice->one(['North', 'South:link', 'North|South', 'North:none', 'South:none']),
        ];
    }
}
