<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Fault\Support;

use Fujin\Shuttle\Tests\Support\Media\ImageServer;

/**
 * A small file with all that a batch can meet: new, changed, unchanged and bad rows, variants, new references, images.
 *
 * @phpstan-type Row = array<string, int|string>
 */
final class Feed
{
    public const STOCK = 1000;

    /** In the shop, and without a product until the file's last rows. */
    public const SPARE_CATEGORY = 'Spare';
    public const SPARE_OPTION = 'Mauve';

    private const FAMILIES = 72;

    /** @return list<Row> what the shop has before: every other family, and a third of those as the file has them */
    public static function before(): array
    {
        $rows = [];
        foreach (range(0, self::FAMILIES - 1, step: 2) as $index) {
            $rows = [...$rows, ...self::family($index, ($index % 3) === 0 ? 'new' : 'old')];
        }
        $spare = ['categories' => 'Outlet > ' . self::SPARE_CATEGORY, 'properties' => 'Colour:' . self::SPARE_OPTION];
        $rows[] = ['product_number' => 'Placeholder', ...$spare] + $rows[0];

        return array_map(static fn(array $row): array => $row + ['stock' => self::STOCK], $rows);
    }

    /** @return list<list<Row>> families, without a stock column */
    public static function families(ImageServer $images): array
    {
        $families = [];
        for ($index = 0; $index < self::FAMILIES; ++$index) {
            $rows = self::family($index, 'new');
            $rows[0] = [
                ...$rows[0],
                ...match (true) {
                    ($index % 18) === 7 => ['price' => 'on request'],
                    ($index % 18) === 5 => ['media' => "{$images->put("/{$index}.jpg")}|{$images->put('/shared.jpg')}"],
                    $index > 60 && ($index % 2) === 1 => [
                        'categories' => 'Outlet > ' . self::SPARE_CATEGORY,
                        'properties' => 'Colour:' . self::SPARE_OPTION,
                    ],
                    default => [],
                },
            ];
            $families[] = $rows;
        }

        return $families;
    }

    /** @return list<Row> */
    private static function family(int $index, string $edition): array
    {
        $number = sprintf('P-%03d', $index);
        // Some references are made for the shop's products, and others only for those that the file adds.
        $own = $edition === 'new' ? $index % 6 : 0;
        $price = ($edition === 'new' ? 11 : 10) + $index;
        $rows = [[
            'product_number' => $number,
            'name' => "Kettle {$edition} {$number}",
            'name.de-DE' => "Kessel {$edition} {$number}",
            'description' => '<p>' . str_repeat("It boils {$edition} water. ", times: 60) . '</p>',
            'price' => $price,
            'advanced_prices' => "Trade:1:{$price}|Trade:10:" . ($price - 1),
            'tax_rate' => 19,
            'manufacturer' => "Maker {$own}",
            'categories' => "Range {$own} > Line " . ($index % 4),
            'properties' => "Colour:Shade {$own}",
            'tags' => "Tag {$own}",
            'visibility' => 'Storefront',
            'custom.edition' => $edition,
        ]];
        foreach (($index % 8) < 2 ? ['S', 'L'] : [] as $step => $size) {
            $rows[] = [
                'product_number' => "{$number}.{$size}",
                'parent_product_number' => $number,
                'variant_options' => "Size:{$size}",
                'price' => $price + $step,
            ];
        }

        return $rows;
    }
}
