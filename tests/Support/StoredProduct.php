<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Support;

/** Reads the live version of a product from the database, with names in place of ids. Lists come sorted. */
final readonly class StoredProduct
{
    private const IN_ENGLISH = 'language_id = 0x' . Defaults::SYSTEM_LANGUAGE;
    private const LIVE = '0x' . Defaults::LIVE_VERSION;

    public string $id;

    public function __construct(
        private Sql $sql,
        string $number,
    ) {
        $id = $sql->value('SELECT id FROM product WHERE product_number = ? AND version_id = ' . self::LIVE, $number);
        $this->id = is_string($id) ? $id : throw new \RuntimeException("There is no product {$number}");
    }

    /** @param string $column a column of `product`, or an expression over them */
    public function get(string $column): int|string|null
    {
        return $this->sql->value(
            "SELECT {$column} FROM product WHERE id = ? AND version_id = " . self::LIVE,
            $this->id,
        );
    }

    public function text(string $column, string $locale = 'en-GB'): int|string|null
    {
        return $this->sql->value(
            "SELECT t.{$column} FROM product_translation t JOIN language ON language.id = language_id
            JOIN locale ON locale.id = locale_id WHERE product_id = ? AND code = ?",
            $this->id,
            $locale,
        );
    }

    /** @return array<array-key, mixed> */
    public function customFields(string $locale = 'en-GB'): array
    {
        return Json::decode($this->text('custom_fields', $locale));
    }

    public function prices(string $column = 'price'): StoredPrices
    {
        return new StoredPrices($this->sql, $this->get($column));
    }

    /** @return array<string, StoredPrices> by `Rule:from-to`, where the last tier has no `to` */
    public function tiers(): array
    {
        return array_map(
            fn(int|string|null $json): StoredPrices => new StoredPrices($this->sql, $json),
            $this->sql->pairs(
                "SELECT CONCAT(name, ':', quantity_start, '-', COALESCE(quantity_end, '')), price
            FROM product_price JOIN rule ON rule.id = rule_id WHERE product_id = ? ORDER BY name, quantity_start",
                $this->id,
            ),
        );
    }

    public function tax(): int|string|null
    {
        return $this->get('(SELECT name FROM tax WHERE tax.id = tax_id)');
    }

    /** @param string $table `product_manufacturer`, `unit` or `delivery_time` */
    public function nameOf(string $table): int|string|null
    {
        return $this->get(
            "(SELECT name FROM {$table}_translation t WHERE t.{$table}_id = product.{$table}_id AND "
            . self::IN_ENGLISH
            . ')',
        );
    }

    /** @return list<int|string|null> such as `Home/Men/Shoes` */
    public function categories(): array
    {
        return $this->sortedColumn(
            'WITH RECURSIVE up (parent, names) AS (
                SELECT category_id, CAST(NULL AS CHAR(1000)) COLLATE utf8mb4_unicode_ci FROM product_category WHERE product_id = ?
                UNION ALL SELECT parent_id, CONCAT_WS("/", name, names) FROM up JOIN category ON id = parent
                JOIN category_translation ON category_id = id AND '
            . self::IN_ENGLISH
            . '
            ) SELECT names FROM up WHERE parent IS NULL',
        );
    }

    /** @return list<int|string|null> such as `Color=Red` */
    public function properties(): array
    {
        return $this->options('product_property');
    }

    /**
     * @param string $table that links products to options, such as `product_configurator_setting`
     * @return list<int|string|null> such as `Color=Red`
     */
    public function options(string $table = 'product_option'): array
    {
        return $this->sortedColumn("SELECT CONCAT(g.name, '=', o.name) FROM {$table}
            JOIN property_group_option_translation o USING (property_group_option_id)
            JOIN property_group_option link ON link.id = property_group_option_id
            JOIN property_group_translation g USING (property_group_id, language_id)
            WHERE product_id = ? AND " . self::IN_ENGLISH);
    }

    /** @return list<int|string|null> */
    public function tags(): array
    {
        return $this->sortedColumn('SELECT name FROM product_tag JOIN tag ON id = tag_id WHERE product_id = ?');
    }

    /** @return array<int|string, int|string|null> levels by sales channel */
    public function visibilities(): array
    {
        return $this->sql->pairs('SELECT name, visibility FROM product_visibility JOIN sales_channel_translation USING (sales_channel_id)
            WHERE product_id = ? AND '
        . self::IN_ENGLISH
        . ' ORDER BY name', $this->id);
    }

    /** @return list<int|string|null> */
    private function sortedColumn(string $query): array
    {
        $values = $this->sql->column($query, $this->id);
        sort($values, SORT_STRING);

        return $values;
    }
}
