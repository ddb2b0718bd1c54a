<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Shop\Derived;

use Fujin\Shuttle\Tests\Support\Derived\World;

/** @phpstan-import-type Settings from World */
final class RandomSettings
{
    private const FIELDS = [
        'name' => [1, 700],
        'productNumber' => [0, 1000],
        'manufacturerNumber' => [0, 500],
        'ean' => [0, 500],
        'customSearchKeywords' => [0, 800],
        'manufacturer.name' => [0, 500],
    ];

    private const MORE_FIELDS = ['description', 'metaTitle', 'metaDescription', 'customFields.care'];

    /** Split into words, these go to Shopware 6.7. */
    private const LISTS = ['categories.name', 'tags.name', 'properties.name', 'options.name'];

    private const PRODUCT_TEMPLATES = [
        '{{ product.translated.name }}/{{ product.productNumber }}',
        'p/{{ product.translated.name|lower }}-{{ product.productNumber|lower }}.html',
        '{{ product.manufacturer.translated.name|upper }}/{{ product.name|lower }}/{{ product.productNumber }}',
        '{{ product.ean }}/{{ product.manufacturerNumber }}/{{ product.productNumber }}',
        '{% if product.translated.metaTitle %}{{ product.translated.metaTitle }}{% else %}x{% endif %}/{{ product.productNumber }}',
    ];

    private const CATEGORY_TEMPLATES = [
        '{% for part in category.seoBreadcrumb %}{{ part }}/{% endfor %}',
        '{% for name in category.seoBreadcrumb %}c-{{ name|lower }}/{% endfor %}{{ category.translated.metaTitle|upper }}',
    ];

    /** @return Settings those of a fresh shop */
    public static function usual(): array
    {
        $search = static fn(array $words): array => [
            'minimum' => 2,
            'excluded' => $words,
            'fields' => self::FIELDS,
        ];

        return [
            'offered' => ['en-GB', 'de-DE', 'de-CH', 'nl-NL'],
            'search' => ['en-GB' => $search(['the', 'for']), 'de-DE' => $search(['der', 'für'])],
            'templates' => ['' => ['product' => self::PRODUCT_TEMPLATES[0], 'category' => self::CATEGORY_TEMPLATES[0]]],
        ];
    }

    /** @return Settings */
    public static function roll(Dice $dice): array
    {
        $settings = self::usual();
        $settings['offered'] = $dice->some($settings['offered'], 2, 4);
        foreach (['en-GB', ...$dice->some(['de-DE', 'de-CH', 'nl-NL'], 0, 2)] as $locale) {
            $names = $dice->some([...array_keys(self::FIELDS), ...self::MORE_FIELDS, ...self::LISTS], 7, 14);
            $roll = static fn(string $name): array => [
                in_array($name, self::LISTS, strict: true) ? 0 : $dice->between(0, 1),
                100 * $dice->between(1, 9),
            ];
            $settings['search'][$locale] = [
                'minimum' => $dice->between(1, 4),
                'excluded' => $dice->some(['the', 'DER', 'für', 'xl', '500'], 0, 3),
                'fields' => array_combine($names, array_map($roll, $names)),
            ];
        }
        foreach (['', 'South'] as $channel) {
            $settings['templates'][$channel] = [
                'product' => $dice->one(self::PRODUCT_TEMPLATES),
                'category' => $dice->one(self::CATEGORY_TEMPLATES),
            ];
        }

        return $settings;
    }
}
