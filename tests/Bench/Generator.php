<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Bench;

use Fujin\Shuttle\Tests\Support\Folder;
use Random\Engine\Mt19937;
use Random\Randomizer;

/** Writes a seeded file of any data type. The names that are its rows' own hold the mark. */
final readonly class Generator
{
    public const MARK = 'FJ-';

    private Randomizer $random;

    public function __construct(
        private int $size,
    ) {
        $this->random = new Randomizer(new Mt19937(1));
    }

    /** @return string the path */
    public function write(string $type, Folder $folder): string
    {
        $row = match ($type) {
            'product' => $this->product(...),
            'product_variants' => $this->variant(...),
            'category' => $this->category(...),
            'inventory' => $this->inventory(...),
            'entities_metadata' => $this->metadata(...),
            'product_extra' => $this->extra(...),
            'rules' => $this->rule(...),
        };
        $path = $folder->path("{$type}-{$this->size}.csv");
        $file = new \SplFileObject($path, mode: 'w');
        $file->fputcsv(array_keys($row(0)), escape: '');
        foreach ($this->random->shuffleArray(range(0, $this->size - 1)) as $index) {
            $file->fputcsv($row($index), escape: '');
        }

        return $path;
    }

    public static function key(int $index): string
    {
        return sprintf('%s%07d', self::MARK, $index);
    }

    /** @return array<string, int|string> eleven rows in the database */
    private function product(int $index): array
    {
        $path = fn(): string => "Range {$this->upTo(10)} > Line {$this->upTo(7)} > Shelf {$this->upTo(7)}";
        $property = fn(int $group): string => "Group {$group}:Option {$this->upTo(25)}";

        return [
            'product_number' => self::key($index),
            'name' => $this->words(3),
            'name.de-DE' => $this->words(3),
            'description' => "<p>{$this->words(55)}</p>",
            'description.de-DE' => "<p>{$this->words(55)}</p>",
            'price' => $this->price(),
            'tax_rate' => 19,
            'stock' => $this->upTo(500),
            'manufacturer' => "Maker {$this->upTo(200)}",
            'manufacturer_number' => "M{$this->upTo(9_999_999)}",
            'ean' => 4_000_000_000_000 + $index,
            'weight' => $this->upTo(30) . '.25',
            'categories' => "{$path()}|{$path()}",
            'visibility' => 'Storefront',
            'properties' => implode('|', array_map($property, $this->random->pickArrayKeys(range(1, end: 12), 5))),
            'custom.warranty' => "{$this->upTo(36)} months",
            'custom.supplier' => "S-{$this->upTo(9_999)}",
        ];
    }

    /** @return array<string, int|string> in families of ten */
    private function variant(int $index): array
    {
        return [
            'product_number' => self::key($index) . '.v',
            'parent_product_number' => self::key(intdiv($index, num2: 10)),
            'variant_options' => 'Size:' . ($index % 5) . '|Color:' . ($index % 2),
            'price' => $this->price(),
            'stock' => $this->upTo(500),
        ];
    }

    /** @return array<string, int|string> in a tree with twenty children a level */
    private function category(int $index): array
    {
        $levels = [];
        for ($level = $index; $level >= 0; $level = intdiv($level, num2: 20) - 1) {
            $levels[] = self::key($level);
        }

        return [
            'category_path' => implode(' > ', array_reverse($levels)),
            'name.de-DE' => $this->words(2),
            'description' => "<p>{$this->words(30)}</p>",
            'meta_title' => $this->words(5),
        ];
    }

    /** @return array<string, int|string> with a stock that no product has yet */
    private function inventory(int $index): array
    {
        return ['product_number' => self::key($index), 'stock' => 1_000 + $this->upTo(500)];
    }

    /** @return array<string, int|string> options in groups of a hundred, and some manufacturers */
    private function metadata(int $index): array
    {
        $blank = [
            '_row_type' => '',
            'group_name' => '',
            'option_name' => '',
            'option_position' => '',
            'manufacturer_name' => '',
        ];
        $group = self::key($index - ($index % 100));

        return array_replace($blank, ['name.de-DE' => $this->words(2)], match (true) {
            ($index % 100) === 0 => ['_row_type' => 'PROPERTY_GROUP', 'group_name' => $group],
            ($index % 10) === 0 => ['_row_type' => 'MANUFACTURER', 'manufacturer_name' => self::key($index)],
            default => [
                '_row_type' => 'PROPERTY_GROUP_OPTION',
                'group_name' => $group,
                'option_name' => self::key($index),
                'option_position' => $index % 100,
            ],
        });
    }

    /** @return array<string, int|string> a cross-selling of four products */
    private function extra(int $index): array
    {
        $other = fn(int $step): string => self::key(($index + $step) % $this->size);

        return [
            '_row_type' => 'CROSS_SELLING',
            'product_number' => self::key($index),
            'cross_selling_name' => 'Accessories',
            'cross_selling_products' => implode('|', array_map($other, range(1, end: 4))),
        ];
    }

    /** @return array<string, int|string> */
    private function rule(int $index): array
    {
        $amount = ['type' => 'cartCartAmount', 'value' => ['operator' => '>=', 'amount' => $index]];

        return [
            'name' => self::key($index),
            'priority' => $this->upTo(100),
            'conditions' => json_encode([$amount], JSON_THROW_ON_ERROR),
        ];
    }

    private function words(int $count): string
    {
        return trim(chunk_split(
            strtr(bin2hex($this->random->getBytes(3 * $count)), from: '0123456789', to: 'ilmnoprstu'),
            length: 6,
            separator: ' ',
        ));
    }

    private function price(): string
    {
        return $this->upTo(999) . '.95';
    }

    private function upTo(int $most): int
    {
        return $this->random->getInt(1, $most);
    }
}
