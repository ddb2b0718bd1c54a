<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Support;

use Fujin\Shuttle\Tests\Shop\Support\ComparableValues;

/** Each row of the catalog with its ids and derived data, less the exceptions that docs/undo.md names. */
final class CatalogState
{
    private const TABLES = '/^(product(?!_keyword_dictionary)|category|property_group|custom_field|rule|tag|tax|main_category|seo_url|example)/';

    private const WITH_RANDOM_IDS = ['product_search_keyword', 'seo_url'];

    private const WITHOUT_ORDER = '/^(category_tree|\w+_ids|cheapest_price\w*)$/';

    /** @return list<string> */
    public static function of(Sql $sql): array
    {
        $inactive = $sql->pairs('SELECT p.id, 1 FROM product p LEFT JOIN product r ON r.id = p.parent_id
            WHERE 0 IN (p.active, r.active)');
        $lines = [];
        foreach (preg_grep(self::TABLES, $sql->column('SHOW TABLES')) as $table) {
            $filter = $table === 'seo_url' ? 'WHERE is_canonical AND NOT is_deleted' : '';
            foreach ($sql->rows("SELECT * FROM `{$table}` {$filter}") as $row) {
                $ignored = [
                    'created_at',
                    'updated_at',
                    'auto_increment',
                    ...(in_array($table, self::WITH_RANDOM_IDS, strict: true) ? ['id'] : []),
                    ...(
                        array_key_exists($row['id'] ?? '', $inactive)
                            ? ['cheapest_price', 'cheapest_price_accessor']
                            : []
                    ),
                ];
                $row = array_diff_key($row, array_flip($ignored));
                $cells = array_combine(array_keys($row), array_map(self::cell(...), array_keys($row), $row));
                $lines[] = "{$table} " . json_encode($cells, JSON_THROW_ON_ERROR);
            }
        }
        sort($lines, SORT_STRING);

        return $lines;
    }

    private static function cell(string $column, int|float|string|null $cell): mixed
    {
        return match (true) {
            preg_match(self::WITHOUT_ORDER, $column) === 1 => Json::sorted([(new ComparableValues([]))->of(
                $cell,
                $column,
            )]),
            is_string($cell) && preg_match('//u', $cell) !== 1 => bin2hex($cell),
            default => $cell,
        };
    }
}
