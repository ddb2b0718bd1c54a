<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Import;

use Fujin\Shuttle\Tests\Support\CatalogModel;
use Fujin\Shuttle\Tests\Support\ImportTestCase;
use Random\Engine\Mt19937;
use Random\Randomizer;

/** Whatever the batch size and concurrency, the shop ends as if the rows were applied one by one. */
final class RandomUpdatesTest extends ImportTestCase
{
    /** Few values, so that rows often repeat what is stored. Lists are sorted. */
    private const CELLS = [
        'name' => ['Oak', 'oak', 'Größe "M"', 'a, b; c', '__CLEAR__'],
        'price' => ['1', '2.5', '99.99'],
        'price.USD' => ['3', '4.25', '__CLEAR__'],
        'stock' => ['0', '1', '-3', '500', 'abc'],
        'name.de-DE' => ['Eiche', 'Esche', '__CLEAR__'],
        'ean' => ['007', '7', '__CLEAR__'],
        'manufacturer' => ['Acme', 'Bolt', '__CLEAR__'],
        'custom.a' => ['x', 'y', '__CLEAR__'],
        'custom.b' => ['x', 'z', '__CLEAR__'],
        'tags' => ['Eco', 'Eco|New', 'Gift|New', '__CLEAR__'],
        'categories' => ['Men', 'Men>Hats', 'Men>Hats|Sale', '__CLEAR__'],
        'property.Color' => ['Red', 'Blue|Red', '__CLEAR__'],
        'property.Size' => ['M', 'L|M', '__CLEAR__'],
    ];

    /**
     * @testWith [1]
     *           [2]
     *           [3]
     */
    public function test_the_shop_follows_the_model(int $seed): void
    {
        $random = new Randomizer(new Mt19937($seed));
        $model = new CatalogModel();
        foreach ($random->shuffleArray([1, 3, 16, 500]) as $batchSize) {
            $rows = array_map(static fn(): array => self::randomRow($random), range(1, end: 120));
            $outcomes = array_count_values(array_map($model->apply(...), $rows));
            $options = ["--batch-size={$batchSize}", '--concurrency=' . $random->getInt(1, 8)];
            $counts = $this->tryImport($rows, ...$options)->counts();

            ksort($model->products);
            self::assertSame(
                array_values($model->products),
                array_map($this->stored(...), array_keys($this->all('id'))),
                implode(' ', $options),
            );
            self::assertEquals($outcomes, $counts, implode(' ', $options));
        }
    }

    /** @return array<string, string> */
    private static function randomRow(Randomizer $random): array
    {
        $row = ['product_number' => sprintf($random->getInt(0, 1) === 0 ? 'P%02d' : 'p%02d', $random->getInt(1, 25))];
        $filledPercent = [5, 30, 80][$random->getInt(0, 2)];
        foreach (self::CELLS as $header => $cells) {
            $row[$header] = $random->getInt(1, 100) <= $filledPercent
                ? $cells[$random->getInt(0, count($cells) - 1)]
                : '';
        }

        return $row;
    }

    /** @return array<string, string> the product as the model holds it */
    private function stored(string $number): array
    {
        $product = $this->product($number);
        $list = static fn(string $prefix, array $items): string => implode('|', preg_filter(
            "~^{$prefix}~",
            replacement: '',
            subject: $items,
        ));
        $cells = [
            'product_number' => $number,
            'name' => $product->text('name'),
            'price' => $product->prices()->gross()['EUR'],
            'price.USD' => $product->prices()->gross()['USD'] ?? null,
            'stock' => $product->get('stock'),
            'name.de-DE' => $product->text('name', 'de-DE'),
            'ean' => $product->get('ean'),
            'manufacturer' => $product->nameOf('product_manufacturer'),
            'custom.a' => $product->customFields()['a'] ?? null,
            'custom.b' => $product->customFields()['b'] ?? null,
            'tags' => implode('|', $product->tags()),
            'categories' => strtr($list('Home/', $product->categories()), ['/' => '>']),
            'property.Color' => $list('Color=', $product->properties()),
            'property.Size' => $list('Size=', $product->properties()),
        ];
        ksort($cells);

        return array_diff(array_map(strval(...), $cells), ['']);
    }
}
