<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Shop\BuiltIn;

use Fujin\Shuttle\Tests\Shop\Support\CatalogRows;
use Fujin\Shuttle\Tests\Support\Sql;

/** Each row of a shop's catalog. An id counts where a file has given it; elsewhere a name takes its place. */
final readonly class ComparableCatalog
{
    /** By entity, what names one whose id no file gives. */
    private const NAMES = [
        'product' => 'product_number',
        'category' => '(SELECT MIN(name) FROM category_translation WHERE category_id = id)',
        'property_group' => '(SELECT MIN(name) FROM property_group_translation WHERE property_group_id = id)',
        'property_group_option' => '(SELECT MIN(name) FROM property_group_option_translation WHERE property_group_option_id = id)',
        'product_manufacturer' => '(SELECT MIN(name) FROM product_manufacturer_translation WHERE product_manufacturer_id = id)',
        'product_cross_selling' => 'position',
        'product_price' => 'quantity_start',
        'rule' => 'name',
        'tax' => 'tax_rate',
    ];

    /** @var array<array-key, int> */
    private array $givenIds;

    /** @param ?string $except a table to leave out */
    public function __construct(
        string $files,
        private ?string $except,
    ) {
        $entries = preg_split('/[;|>\n]/', $files);
        $this->givenIds = array_flip([...$entries, ...array_map(md5(...), $entries)]);
    }

    /** @return array<string, mixed> */
    public function of(Sql $sql): array
    {
        $entities = [];
        foreach (self::NAMES as $entity => $name) {
            $labels = $sql->pairs("SELECT LOWER(HEX(id)), CONCAT({$name}) FROM {$entity}");
            $given = array_keys(array_intersect_key($labels, $this->givenIds));
            $entities[$entity] = array_combine($given, $given) + $labels;
        }
        $state = ['ids' => array_map(self::sortedSet(...), $entities)];
        foreach (self::filled(CatalogRows::ofEntities($sql, array_filter($entities))) as $table => $rows) {
            foreach (str_starts_with($table, "{$this->except} by ") ? [] : $rows as $row) {
                $state["{$table}: " . ($row['product_number'] ?? json_encode($row, JSON_THROW_ON_ERROR))] = $row;
            }
        }

        return $state;
    }

    /**
     * @param array<array-key, mixed> $labels
     * @return list<mixed>
     */
    private static function sortedSet(array $labels): array
    {
        sort($labels, SORT_STRING);

        return array_values(array_unique($labels));
    }

    /** Shopware's importer spells out the keys of a price that hold nothing. */
    private static function filled(mixed $value): mixed
    {
        if (!is_array($value)) {
            return $value;
        }
        // It leaves a rule's payload to be built later.
        unset($value['payload']);
        // It also leaves a parent what that had while its row was the only one of the family.
        if (($value['child_count'] ?? 0) > 0) {
            unset($value['cheapest_price_accessor']);
        }

        return array_filter(
            array_map(self::filled(...), $value),
            static fn(mixed $it): bool => !in_array($it, [null, []], strict: true),
        );
    }
}
