<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Shop\Support;

/** Finds and removes what one test made, by the random mark in its names. */
final readonly class MarkedEntities
{
    /** The table with the name, its id column and its name column, in an order in which they can be deleted. */
    private const NAMED = [
        'product' => ['product', 'id', 'product_number'],
        'category' => ['category_translation', 'category_id', 'name'],
        'product_stream' => ['product_stream_translation', 'product_stream_id', 'name'],
        'property_group_option' => ['property_group_option_translation', 'property_group_option_id', 'name'],
        'property_group' => ['property_group_translation', 'property_group_id', 'name'],
        'product_manufacturer' => ['product_manufacturer_translation', 'product_manufacturer_id', 'name'],
        'unit' => ['unit_translation', 'unit_id', 'name'],
        'media' => ['media', 'id', 'file_name'],
        'tag' => ['tag', 'id', 'name'],
        'rule' => ['rule', 'id', 'name'],
        'custom_field' => ['custom_field', 'id', 'name'],
        'custom_field_set' => ['custom_field_set', 'id', 'name'],
    ];

    public string $mark;

    private int $lastMessage;

    public function __construct(
        private RealShop $shop,
    ) {
        // Letters only: one word for the search, and valid in the name of a custom field.
        $this->mark = 'x' . strtr(bin2hex(random_bytes(5)), from: '0123456789', to: 'ghijklmnop');
        $this->lastMessage = (int) $shop->sql->value('SELECT MAX(id) FROM messenger_messages');
    }

    /** @return array<string, string> names by hex id */
    public function names(string $entity): array
    {
        [$table, $id, $name] = self::NAMED[$entity];

        return $this->shop->sql->pairs(
            "SELECT LOWER(HEX({$id})), MIN({$name}) FROM {$table} WHERE {$name} LIKE ? GROUP BY {$id}",
            "%{$this->mark}%",
        );
    }

    /** @return array<string, array<string, string>> names by entity and hex id */
    public function all(): array
    {
        $entities = array_keys(self::NAMED);

        return array_filter(array_combine($entities, array_map($this->names(...), $entities)));
    }

    public function id(string $entity, string $name): string
    {
        return array_flip($this->names($entity))[$name] ?? throw new \RuntimeException("No {$entity} is named {$name}");
    }

    public function removeMedia(): void
    {
        $ids = array_keys($this->names('media'));
        $this->shop->delete(['media' => array_map(static fn(string $id): array => ['id' => $id], $ids)]);
    }

    public function remove(): void
    {
        $all = $this->all();
        $keys = static fn(array $names): array => array_map(static fn(string $id): array => [
            'id' => $id,
        ], array_keys($names));
        $this->shop->delete(array_map($keys, $all));

        // Shopware keeps these when their entity goes.
        $sql = $this->shop->sql;
        $sql->execute('DELETE FROM seo_url WHERE seo_path_info LIKE ?', "%{$this->mark}%");
        $sql->execute('DELETE FROM product_keyword_dictionary WHERE keyword LIKE ?', "%{$this->mark}%");
        $sql->execute(
            "DELETE FROM messenger_messages WHERE id > ? AND headers REGEXP 'IndexingMessage|IndexProductsMessage|GenerateThumbnails'",
            $this->lastMessage,
        );
        $sql->execute("DELETE s FROM custom_field_set s LEFT JOIN custom_field f ON f.set_id = s.id
            WHERE s.name = 'fujin_import' AND f.id IS NULL");
    }
}
