<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Support;

/** The catalog's rows without ids and timestamps, so that two shops compare without the help of an export. */
final class NamedState
{
    private const TABLES = '/^(product|category|property_group|custom_field|rule|tag)/';
    private const VOLATILE = ['created_at', 'updated_at', 'auto_increment'];

    /** @return list<string> one line a row */
    public static function of(Sql $sql): array
    {
        $names = $sql->pairs(
            'SELECT id, product_number FROM product UNION SELECT id, name FROM rule UNION SELECT id, name FROM tag
            UNION SELECT id, name FROM tax UNION SELECT id, name FROM custom_field_set UNION SELECT id, type FROM rule_condition',
        );
        foreach ([
            'category',
            'property_group',
            'property_group_option',
            'product_manufacturer',
            'product_cross_selling',
            'sales_channel',
        ] as $table) {
            $names += (new StoredRows($sql, $table))->names();
        }
        $state = [];
        foreach (preg_grep(self::TABLES, $sql->column('SHOW TABLES')) as $table) {
            $types = $sql->pairs(
                'SELECT column_name, data_type FROM information_schema.columns WHERE table_schema = DATABASE() AND table_name = ?',
                $table,
            );
            $ids = array_flip(array_keys($types, filter_value: 'binary', strict: true));
            foreach ($sql->rows("SELECT * FROM {$table}") as $row) {
                $row = array_filter(
                    array_diff_key($row, array_flip(self::VOLATILE)),
                    static fn(mixed $value): bool => $value !== null,
                );
                $named = array_map(
                    static fn(string $id): string => $names[$id] ?? 'id',
                    array_intersect_key($row, $ids),
                );
                $state[] =
                    $table
                    . json_encode(
                        $named + array_map(self::plain(...), $row),
                        JSON_INVALID_UTF8_SUBSTITUTE | JSON_THROW_ON_ERROR,
                    );
            }
        }

        return $state;
    }

    private static function plain(int|float|string $value): mixed
    {
        $json = json_decode((string) $value, associative: true);

        return is_array($json) ? Json::sorted($json) : $value;
    }
}
