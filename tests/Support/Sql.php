<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Support;

/** One connection. Whole numbers come back as `int`, everything else as `string` or `null`. */
final readonly class Sql
{
    public function __construct(
        public \PDO $pdo,
    ) {}

    public function execute(string $query, int|string|null ...$values): \PDOStatement
    {
        $statement = $this->pdo->prepare($query);
        $statement->execute($values);

        return $statement;
    }

    /** @return list<array<string, int|string|null>> */
    public function rows(string $query, int|string|null ...$values): array
    {
        return $this->execute($query, ...$values)->fetchAll(\PDO::FETCH_ASSOC);
    }

    /** @return list<int|string|null> */
    public function column(string $query, int|string|null ...$values): array
    {
        return $this->execute($query, ...$values)->fetchAll(\PDO::FETCH_COLUMN);
    }

    /** @return array<int|string, int|string|null> the second column by the first */
    public function pairs(string $query, int|string|null ...$values): array
    {
        return $this->execute($query, ...$values)->fetchAll(\PDO::FETCH_KEY_PAIR);
    }

    public function value(string $query, int|string|null ...$values): int|string|null
    {
        return $this->column($query, ...$values)[0] ?? null;
    }

    public function count(string $table): int
    {
        return (int) $this->value("SELECT COUNT(*) FROM {$table}");
    }

    /** @param array<string, int|string|null> $row */
    public function insert(string $table, array $row): void
    {
        $columns = implode('`, `', array_keys($row));
        $marks = implode(', ', array_fill(0, count($row), value: '?'));
        $this->execute("INSERT INTO `{$table}` (`{$columns}`) VALUES ({$marks})", ...array_values($row));
    }
}
