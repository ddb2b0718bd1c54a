<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Schema;

use Doctrine\DBAL\Connection;
use Doctrine\DBAL\Connections\PrimaryReadReplicaConnection;
use Doctrine\DBAL\Exception\ConnectionLost;

/**
 * Reads and writes the plugin's tables, always on the primary: a replica may not know a job that has just started.
 *
 * @psalm-type Values = list<int|string|null>
 */
final readonly class Tables
{
    public function __construct(
        private Connection $connection,
    ) {}

    /**
     * @param Values $values
     * @return list<array<string, int|float|string|null>>
     */
    public function rows(string $sql, array $values = []): array
    {
        /** @var list<array<string, int|float|string|null>> */
        return $this->read(fn(): array => $this->connection->fetchAllAssociative($sql, $values));
    }

    /**
     * @param Values $values
     * @return list<string>
     */
    public function column(string $sql, array $values = []): array
    {
        /** @var list<int|string|null> $cells */
        $cells = $this->read(fn(): array => $this->connection->fetchFirstColumn($sql, $values));

        return array_map(strval(...), $cells);
    }

    /** @param Values $values */
    public function number(string $sql, array $values = []): int
    {
        return (int) ($this->column($sql, $values)[0] ?? 0);
    }

    /**
     * @param Values $values
     * @return int the rows that changed
     */
    public function execute(string $sql, array $values = []): int
    {
        return (int) $this->connection->executeStatement($sql, $values);
    }

    /**
     * Gives each row its `id`, in ascending order, and its `created_at`.
     *
     * @param string $columns the first one is a parent's id
     * @param list<Values> $rows without that id
     */
    public function insertChildren(string $table, string $columns, string $parentId, array $rows): void
    {
        $marks = '(UNHEX(?), UTC_TIMESTAMP(3), UNHEX(?)' . str_repeat(', ?', substr_count($columns, needle: ',')) . ')';
        foreach (array_chunk($rows, length: 200) as $chunk) {
            $this->execute(
                "INSERT INTO {$table} (id, created_at, {$columns}) VALUES "
                    . implode(', ', array_fill(0, count($chunk), $marks)),
                array_merge(...array_map(static fn(array $row): array => [Id::next(), $parentId, ...$row], $chunk)),
            );
        }
    }

    /**
     * @template T
     * @param \Closure(): T $work
     * @return T
     */
    public function transaction(\Closure $work): mixed
    {
        return $this->connection->transactional($work);
    }

    /**
     * The connection idles while the engine works, and may have been closed meanwhile. DBAL then opens a new one.
     *
     * @template T
     * @param \Closure(): T $query
     * @return T
     */
    private function read(\Closure $query): mixed
    {
        $mayRepeat = !$this->connection->isTransactionActive();
        try {
            return $this->onPrimary($query);
        } catch (ConnectionLost $lost) {
            return $mayRepeat ? $this->onPrimary($query) : throw $lost;
        }
    }

    /**
     * @template T
     * @param \Closure(): T $query
     * @return T
     */
    private function onPrimary(\Closure $query): mixed
    {
        if ($this->connection instanceof PrimaryReadReplicaConnection) {
            $this->connection->ensureConnectedToPrimary();
        }

        return $query();
    }
}
