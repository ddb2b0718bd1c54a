<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Fault\Support;

use Fujin\Shuttle\Tests\Shop\Support\ComparableValues;
use Fujin\Shuttle\Tests\Support\Defaults;
use Fujin\Shuttle\Tests\Support\Json;
use Fujin\Shuttle\Tests\Support\Sql;

/** The catalog at one moment, derived data included, with names in place of the ids that a run makes up. */
final readonly class Catalog
{
    public const TABLES = '^(product(?!_export)|category|property_group|custom_field|tag|media|seo_url$|tax$)';

    /** The first two are hashes of ids. `reindex --check` covers the one, and the list of files the other. */
    private const IGNORED = [
        'display_group',
        'media_path',
        'created_at',
        'updated_at',
        'uploaded_at',
        'auto_increment',
    ];

    /** A gallery follows in a transaction of its own. */
    private const OF_THE_GALLERY = ['media', 'cover', 'product_media_id', 'product_media_version_id'];

    /** @param list<array{string, ?string, array<string, mixed>}> $rows each with its table and its product's number */
    private function __construct(
        private array $rows,
    ) {}

    public static function of(Sql $sql): self
    {
        $names = self::names($sql);
        $values = new ComparableValues($names);
        $rows = [];
        foreach (self::columns($sql) as $table => $columns) {
            foreach ($sql->rows("SELECT {$columns} FROM {$table}") as $row) {
                $product = $names['product'][$row['product_id'] ?? $row['foreign_key'] ?? $row['id'] ?? ''] ?? null;
                $cells = array_diff_key(
                    $row,
                    array_flip(self::IGNORED),
                    array_key_exists($table, $names) ? [] : ['id' => 0],
                );
                $rows[] = [$table, $product, Json::sorted($values->of($cells))];
            }
        }

        return new self($rows);
    }

    /** @return list<string> the foreign keys that point at nothing */
    public static function orphans(Sql $sql): array
    {
        $checks = $sql->column("SELECT CONCAT('SELECT ', QUOTE(constraint_name), ' FROM ', table_name, ' c WHERE ',
                GROUP_CONCAT('c.`', column_name, '` IS NOT NULL' SEPARATOR ' AND '),
                ' AND NOT EXISTS (SELECT 1 FROM `', referenced_table_name, '` p WHERE ',
                GROUP_CONCAT('p.`', referenced_column_name, '` = c.`', column_name, '`' SEPARATOR ' AND '), ')')
            FROM information_schema.key_column_usage
            WHERE table_schema = DATABASE() AND referenced_table_name IS NOT NULL AND table_name REGEXP ?
            GROUP BY table_name, constraint_name, referenced_table_name", self::TABLES);

        return array_map(strval(...), $sql->column(implode(' UNION ', $checks)));
    }

    /** @return list<string> one a row, sorted */
    public function lines(string ...$ignoredColumns): array
    {
        $lines = array_map(static fn(array $row): string => self::line($row, $ignoredColumns), $this->rows);
        sort($lines);

        return $lines;
    }

    /** @return array<string, list<string>> by number, what a product's batch writes */
    public function products(): array
    {
        $products = [];
        foreach ($this->rows as $row) {
            if ($row[1] === null || $row[0] === 'product_media') {
                continue;
            }
            $products[$row[1]][] = self::line($row, self::OF_THE_GALLERY);
            sort($products[$row[1]]);
        }
        ksort($products);

        return $products;
    }

    /**
     * @param array{string, ?string, array<string, mixed>} $row
     * @param array<string> $ignored
     */
    private static function line(array $row, array $ignored): string
    {
        $cells = array_filter(
            array_diff_key($row[2], array_flip($ignored)),
            static fn(mixed $cell): bool => $cell !== null,
        );

        return "{$row[0]} " . json_encode($cells, JSON_THROW_ON_ERROR | JSON_INVALID_UTF8_SUBSTITUTE);
    }

    /** @return array<string, string> by table, as in a SELECT */
    private static function columns(Sql $sql): array
    {
        return $sql->pairs(
            "SELECT table_name, GROUP_CONCAT(CASE
                WHEN data_type = 'binary' THEN CONCAT('LOWER(HEX(`', column_name, '`)) `', column_name, '`')
                WHEN table_name = 'media' AND column_name = 'path' THEN 'path media_path'
                ELSE CONCAT('`', column_name, '`') END)
            FROM information_schema.columns WHERE table_schema = DATABASE() AND table_name REGEXP ? GROUP BY table_name",
            self::TABLES,
        );
    }

    /** @return array<string, array<string, string>> by table and id */
    private static function names(Sql $sql): array
    {
        $translated = static fn(string $table): string => (
            "SELECT {$table}_id id, name FROM {$table}_translation
            WHERE language_id = 0x" . Defaults::SYSTEM_LANGUAGE
        );
        $queries = [
            'product' => 'SELECT id, product_number name FROM product',
            'category' => "SELECT c.id, CONCAT_WS(' > ', up.name, own.name) name FROM category c
                JOIN ({$translated('category')}) own ON own.id = c.id LEFT JOIN ({$translated(
                'category',
            )}) up ON up.id = c.parent_id",
            'product_media' => 'SELECT l.id, file_name name FROM product_media l JOIN media ON media.id = media_id',
            'media' => 'SELECT id, file_name name FROM media',
            'tag' => 'SELECT id, name FROM tag',
            'custom_field_set' => 'SELECT id, name FROM custom_field_set',
            'property_group' => $translated('property_group'),
            'property_group_option' => $translated('property_group_option'),
            'product_manufacturer' => $translated('product_manufacturer'),
        ];

        return array_map(static fn(string $query): array => $sql->pairs(
            "SELECT LOWER(HEX(id)), name FROM ({$query}) named",
        ), $queries);
    }
}
