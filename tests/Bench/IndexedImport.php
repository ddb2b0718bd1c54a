<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Bench;

use Fujin\Shuttle\Tests\Support\Database;

/** A product import after which the catalog is ready for the storefront. */
final readonly class IndexedImport implements Workload
{
    private const TABLES = ['product_category_tree', 'product_search_keyword', 'product_keyword_dictionary', 'seo_url'];

    private ProductImport $import;

    public function __construct(string $file)
    {
        $this->import = new ProductImport($file);
    }

    public function file(): string
    {
        return $this->import->file();
    }

    public function rows(): int
    {
        return $this->import->rows();
    }

    public function arguments(): array
    {
        return ['fujin:shuttle:run', $this->file()];
    }

    public function verify(Database $database): array
    {
        $left = [
            'fujin_pending_work',
            'product WHERE cheapest_price IS NULL',
            "messenger_messages WHERE body LIKE '%Index%'",
        ];
        if (array_sum(array_map($database->sql->count(...), $left)) > 0) {
            throw new \RuntimeException('The command has ended with indexing still to do');
        }

        return (
            $this->import->verify($database)
            + array_combine(self::TABLES, array_map($database->sql->count(...), self::TABLES))
        );
    }
}
