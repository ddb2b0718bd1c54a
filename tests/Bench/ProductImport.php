<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Bench;

use Fujin\Shuttle\Tests\Support\Database;

/** A comma-separated product file in which no product number repeats, imported into a shop with no other products. */
final readonly class ProductImport implements Workload
{
    private const TABLES = ['product_translation', 'product_visibility', 'product_category', 'product_property'];

    private int $rows;
    private int $stock;

    public function __construct(
        private string $file,
    ) {
        $csv = new \SplFileObject($file);
        $stockColumn = array_search('stock', (array) $csv->fgetcsv(escape: ''), strict: true);
        $rows = 0;
        $stock = 0;
        while (!$csv->eof()) {
            $cells = $csv->fgetcsv(escape: '');
            if (is_array($cells) && $cells !== [null]) {
                ++$rows;
                $stock += $stockColumn === false ? 0 : (int) $cells[$stockColumn];
            }
        }
        $this->rows = $rows;
        $this->stock = $stock;
    }

    public function file(): string
    {
        return $this->file;
    }

    public function rows(): int
    {
        return $this->rows;
    }

    public function arguments(): array
    {
        return ['fujin:shuttle:run', $this->file, '--reindex=none'];
    }

    public function verify(Database $database): array
    {
        $products = $database->sql->count('product');
        $stock = (int) $database->sql->value('SELECT SUM(stock) FROM product');
        if ($products !== $this->rows || $stock !== $this->stock) {
            throw new \RuntimeException(
                "The file has {$this->rows} products with a stock of {$this->stock}, the shop {$products} with {$stock}",
            );
        }

        return array_combine(self::TABLES, array_map($database->sql->count(...), self::TABLES));
    }
}
