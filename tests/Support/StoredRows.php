<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Support;

use PHPUnit\Framework\Assert;

/** Reads a translated entity, such as a category or a property group, by its name in the default language. */
final readonly class StoredRows
{
    public function __construct(
        private Sql $sql,
        private string $table,
    ) {}

    /**
     * @param string $columns of the table and its translation, as in a SELECT
     * @return list<int|string|null> empty if the entity has no such translation
     */
    public function get(string $name, string $columns, string $locale = 'en-GB'): array
    {
        $rows = $this->sql->rows(
            "SELECT {$columns} FROM {$this->table} e JOIN {$this->table}_translation t ON t.{$this->table}_id = e.id
            WHERE e.id = ? AND t.language_id = (SELECT language.id FROM language JOIN locale ON locale.id = locale_id WHERE code = ?)",
            $this->id($name),
            $locale,
        );

        return array_values($rows[0] ?? []);
    }

    public function id(string $name): string
    {
        $ids = array_keys($this->names(), $name, strict: true);
        Assert::assertCount(1, $ids, "{$this->table} named {$name}");

        return (string) $ids[0];
    }

    /** @return array<string, int|string|null> by id */
    public function names(): array
    {
        return $this->sql->pairs(
            "SELECT {$this->table}_id, name FROM {$this->table}_translation WHERE language_id = 0x"
            . Defaults::SYSTEM_LANGUAGE,
        );
    }
}
