<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Shop\Support;

use Fujin\Shuttle\Tests\Support\Json;
use Fujin\Shuttle\Tests\Support\Sql;

/** Every column of every row that belongs to a test's entities, with names in place of their ids. */
final readonly class CatalogRows
{
    private const INCIDENTAL = ['id', 'auto_increment', 'created_at', 'updated_at'];

    private ComparableValues $values;

    /** @param array<string, array<string, string>> $entities names by entity and hex id */
    private function __construct(
        private Sql $sql,
        private array $entities,
    ) {
        $this->values = new ComparableValues($entities);
    }

    /** @return array<string, list<array<array-key, mixed>>> rows by table and the column that they were found by */
    public static function of(RealShop $shop, MarkedEntities $made): array
    {
        return self::ofEntities($shop->sql, $made->all());
    }

    /**
     * @param array<string, array<string, string>> $entities names by entity and hex id
     * @return array<string, list<array<array-key, mixed>>>
     */
    public static function ofEntities(Sql $sql, array $entities): array
    {
        $catalog = new self($sql, $entities);
        $rows = [];
        foreach ($catalog->entities as $entity => $names) {
            foreach ($catalog->columnsThatName($entity) as [$table, $column]) {
                $rows["{$table} by {$column}"] = $catalog->rows($table, $column, array_keys($names));
            }
        }
        ksort($rows);

        return array_filter($rows);
    }

    /** @return list<array{string, string}> */
    private function columnsThatName(string $entity): array
    {
        $foreignKeys = $this->sql->rows("SELECT table_name, column_name FROM information_schema.key_column_usage
             WHERE table_schema = DATABASE() AND referenced_table_name = ? AND referenced_column_name = 'id'
               AND table_name <> 'product'", $entity);
        $urls = $entity === 'product' || $entity === 'category' ? [['seo_url', 'foreign_key']] : [];

        return [[$entity, 'id'], ...array_map(array_values(...), $foreignKeys), ...$urls];
    }

    /**
     * @param list<string> $ids
     * @return list<array<array-key, mixed>>
     */
    private function rows(string $table, string $column, array $ids): array
    {
        $statement = $this->sql->execute(
            "SELECT * FROM `{$table}` WHERE `{$column}` IN (0x" . implode(', 0x', $ids) . ')',
        );
        $binary = $this->sql->column(
            "SELECT column_name FROM information_schema.columns
             WHERE table_schema = DATABASE() AND table_name = ? AND data_type = 'binary'",
            $table,
        );
        $rows = [];
        foreach ($statement->fetchAll(\PDO::FETCH_ASSOC) as $row) {
            $ids = array_filter(array_intersect_key($row, array_flip($binary)));
            $row = array_diff_key([...$row, ...array_map(bin2hex(...), $ids)], array_flip(self::INCIDENTAL));
            $rows[] = Json::sorted($this->values->of($row));
        }
        usort($rows, static fn(array $one, array $other): int => strcmp(serialize($one), serialize($other)));

        return $rows;
    }
}
