<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Support;

/** Puts into the database what a merchant would have made in the admin. Ids are binary. */
final readonly class Shop
{
    public function __construct(
        private Sql $sql,
    ) {}

    public function hasColumn(string $table, string $column): bool
    {
        return in_array($column, $this->sql->column("SHOW COLUMNS FROM {$table}"), strict: true);
    }

    public function configure(string $key, bool|string|null $value): void
    {
        $this->sql->execute('DELETE FROM system_config WHERE configuration_key = ?', $key);
        if ($value !== null) {
            $json = json_encode(['_value' => $value], JSON_THROW_ON_ERROR);
            $this->add('system_config', ['configuration_key' => $key, 'configuration_value' => $json]);
        }
    }

    public function addTax(string $name, int $rate): string
    {
        return $this->add('tax', ['name' => $name, 'tax_rate' => $rate]);
    }

    public function addRule(string $name): string
    {
        return $this->add('rule', ['name' => $name, 'priority' => 1]);
    }

    public function addCustomField(string $name, string $type): string
    {
        return $this->add('custom_field', ['name' => $name, 'type' => $type]);
    }

    public function addUnit(string $name, string $shortCode): string
    {
        return $this->addTranslated('unit', [], ['name' => $name, 'short_code' => $shortCode]);
    }

    public function addStream(string $name): string
    {
        return $this->addTranslated('product_stream', [], ['name' => $name]);
    }

    public function addManufacturer(string $name): string
    {
        return $this->addTranslated('product_manufacturer', ['version_id' => self::live()], ['name' => $name]);
    }

    public function addCategory(string $name, ?string $parent = null): string
    {
        $row = ['version_id' => self::live(), 'parent_id' => $parent, 'parent_version_id' => self::live()];

        return $this->addTranslated('category', $row + ['type' => 'page'], ['name' => $name]);
    }

    public function storefrontRoot(): string
    {
        return (string) $this->sql->value('SELECT navigation_category_id FROM sales_channel');
    }

    /** A variant that inherits everything. */
    public function addVariant(string $number, string $parentNumber): string
    {
        return $this->add('product', [
            'version_id' => self::live(),
            'parent_id' => $this->sql->value('SELECT id FROM product WHERE product_number = ?', $parentNumber),
            'parent_version_id' => self::live(),
            'product_number' => $number,
            'stock' => 0,
            'available_stock' => 0,
        ]);
    }

    /** @param array<string, int|string|null> $columns */
    public function editProduct(string $number, array $columns): void
    {
        foreach ($columns as $column => $value) {
            $this->sql->execute("UPDATE product SET {$column} = ? WHERE product_number = ?", $value, $number);
        }
    }

    /** @param array<string, int|string|null> $row */
    public function add(string $table, array $row): string
    {
        $id = random_bytes(16);
        $this->sql->insert($table, $row + ['id' => $id, 'created_at' => '2020-01-01']);

        return $id;
    }

    public static function live(): string
    {
        return (string) hex2bin(Defaults::LIVE_VERSION);
    }

    /**
     * @param array<string, string|null> $row
     * @param array<string, string> $texts
     */
    private function addTranslated(string $table, array $row, array $texts): string
    {
        $id = $this->add($table, $row);
        $key = ["{$table}_id" => $id, 'language_id' => (string) hex2bin(Defaults::SYSTEM_LANGUAGE)];
        if (array_key_exists('version_id', $row)) {
            $key["{$table}_version_id"] = self::live();
        }
        $this->sql->insert("{$table}_translation", $key + $texts + ['created_at' => '2020-01-01']);

        return $id;
    }
}
