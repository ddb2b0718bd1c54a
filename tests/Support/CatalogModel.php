<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Support;

/**
 * The import's rules for a few columns, in memory and as plainly as possible.
 *
 * @phpstan-type Product = array<string, string|null>
 */
final class CatalogModel
{
    /** @var array<string, Product> cells by header, by lower-case number */
    public array $products = [];

    /**
     * @param array<string, string> $row
     * @return string the row's outcome
     */
    public function apply(array $row): string
    {
        $key = strtolower($row['product_number']);
        $before = $this->products[$key] ?? null;
        $product = $before ?? ['product_number' => $row['product_number'], 'stock' => '0'];
        unset($row['product_number']);
        foreach (array_diff($row, ['']) as $header => $cell) {
            $product[$header] = $cell === '__CLEAR__' ? null : $cell;
        }
        $product = array_filter($product, is_string(...));
        ksort($product);

        if (array_diff(['name', 'price', 'stock'], array_keys($product)) !== [] || !is_numeric($product['stock'])) {
            return 'failed';
        }
        $this->products[$key] = $product;

        return match ($before) {
            null => 'created',
            $product => 'unchanged',
            default => 'updated',
        };
    }
}
