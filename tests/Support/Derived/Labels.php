<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Support\Derived;

use Fujin\Shuttle\Tests\Shop\Support\ComparableValues;
use Fujin\Shuttle\Tests\Support\Sql;

/** Names for the ids of a `World`. */
final readonly class Labels
{
    private const NAMES = [
        'product' => 'SELECT id, product_number FROM product',
        'category' => "WITH RECURSIVE named AS (
                SELECT id, parent_id, name FROM category JOIN category_translation ON category_id = id
                WHERE language_id = 0x2fbb5fe2e29a4d70aa5854ce7ce3e20b
            ), tree AS (
                SELECT id, CAST(name AS CHAR(999)) path FROM named
                WHERE parent_id IS NULL AND name IN ('North', 'South', 'Footer')
                UNION ALL SELECT named.id, CONCAT(path, '/', name) FROM named JOIN tree ON parent_id = tree.id
            ) SELECT id, path FROM tree",
        'option' => 'SELECT property_group_option_id, name FROM property_group_option_translation
            WHERE language_id = 0x2fbb5fe2e29a4d70aa5854ce7ce3e20b',
        'maker' => 'SELECT product_manufacturer_id, name FROM product_manufacturer_translation
            WHERE language_id = 0x2fbb5fe2e29a4d70aa5854ce7ce3e20b',
        'language' => 'SELECT language.id, code FROM language JOIN locale ON locale.id = locale_id',
        'channel' => 'SELECT sales_channel_id, name FROM sales_channel_translation',
        'currency' => 'SELECT id, iso_code FROM currency',
        'tax' => 'SELECT id, ROUND(tax_rate) FROM tax',
        'unit' => 'SELECT unit_id, name FROM unit_translation',
        'rule' => 'SELECT id, name FROM rule',
        'tag' => 'SELECT id, name FROM tag',
    ];

    public ComparableValues $values;

    public function __construct(
        private Sql $sql,
    ) {
        $names = static function (string $query) use ($sql): array {
            $names = $sql->pairs($query);

            return array_combine(array_map(bin2hex(...), array_keys($names)), array_map(strval(...), $names));
        };
        $this->values = new ComparableValues(array_map($names, self::NAMES));
    }

    public function in(string $text): string
    {
        $label = fn(array $id): string => (string) $this->values->of(strtolower($id[0]));

        return (string) preg_replace_callback('/[0-9a-f]{32}/i', $label, $text);
    }

    /** @return array<string, string> what each digest of a parent and one option is made of */
    public function expandedDisplayGroups(): array
    {
        $texts = $this->sql->column('SELECT LOWER(HEX(CONCAT(parent_id, property_group_option_id)))
            FROM product JOIN product_option ON product_id = id');
        $groups = [];
        foreach ($texts as $text) {
            foreach (['md5', 'sha256'] as $algorithm) {
                $groups[hash($algorithm, (string) $text)] = "{$algorithm} of {$text}";
            }
        }

        return $groups;
    }
}
