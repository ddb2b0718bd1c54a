<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Reindex;

use Doctrine\DBAL\ArrayParameterType;
use Doctrine\DBAL\Connection;

/** What the hand-over looks up about products. Ids are hex. */
final readonly class ProductQueries
{
    private const LIVE = '0x0fa91ce3e96a4bc2be4bd9ce752c3425';

    public function __construct(
        private Connection $connection,
    ) {}

    /**
     * @param list<string> $products
     * @return list<string>
     */
    public function roots(array $products): array
    {
        return $this->ids(
            'COALESCE(parent_id, id)',
            'product WHERE id IN (?) AND version_id = ' . self::LIVE,
            $products,
        );
    }

    /**
     * @param list<string> $roots
     * @return list<string>
     */
    public function variants(array $roots): array
    {
        return $this->ids('id', 'product WHERE parent_id IN (?) AND version_id = ' . self::LIVE, $roots);
    }

    /**
     * Counts the rows, since `child_count` is among the things still to be indexed.
     *
     * @param list<string> $roots
     * @return array<string, int|string> without the roots that have none
     */
    public function variantCounts(array $roots): array
    {
        /** @var array<string, int|string> */
        return $this->connection->fetchAllKeyValue(
            'SELECT LOWER(HEX(parent_id)), COUNT(*) FROM product
             WHERE parent_id IN (?) AND version_id = ' . self::LIVE . ' GROUP BY parent_id',
            [array_map(hex2bin(...), $roots)],
            [ArrayParameterType::STRING],
        );
    }

    /**
     * The categories that list the products according to their last indexing.
     *
     * @param list<string> $products
     * @return list<string>
     */
    public function listingCategories(array $products): array
    {
        return $this->ids('category_id', 'product_category_tree WHERE product_id IN (?)', $products);
    }

    /**
     * @param list<string> $products
     * @return list<string>
     */
    public function streams(array $products): array
    {
        return $this->ids('product_stream_id', 'product_stream_mapping WHERE product_id IN (?)', $products);
    }

    /**
     * @param list<string> $streams
     * @return list<string>
     */
    public function categoriesFilledBy(array $streams): array
    {
        return $this->ids('id', 'category WHERE product_stream_id IN (?)', $streams);
    }

    /** @return list<string> */
    public function categoriesWithoutPath(): array
    {
        /** @var list<string> */
        return $this->connection->fetchFirstColumn('SELECT LOWER(HEX(id)) FROM category WHERE parent_id IS NOT NULL AND path IS NULL AND version_id = '
        . self::LIVE);
    }

    public function shopHasStreams(): bool
    {
        return $this->connection->fetchOne('SELECT 1 FROM product_stream LIMIT 1') !== false;
    }

    /**
     * @param string $from has one placeholder, for `$among`
     * @param list<string> $among
     * @return list<string>
     */
    public function ids(string $column, string $from, array $among): array
    {
        /** @var list<string> $ids */
        $ids = $this->connection->fetchFirstColumn(
            "SELECT DISTINCT {$column} FROM {$from}",
            [array_map(hex2bin(...), $among)],
            [ArrayParameterType::STRING],
        );

        // Not in SQL, where DISTINCT over text takes twice as long.
        return array_map(bin2hex(...), $ids);
    }
}
