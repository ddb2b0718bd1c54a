<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Extension;

/**
 * Rows of a plugin's data type, and what its handler makes of them. One transaction takes the inserts, then the updates,
 * then the deletes. Ids are hex; version ids and timestamps are filled in.
 *
 * @psalm-type Columns = array<string, ?scalar>
 */
final class Batch
{
    /** @var array<int, string|array{error: string}> by row number */
    private array $outcomes = [];

    /** @var list<array{action: string, table: string, keys: list<string>, rows: list<Columns>}> */
    private array $writes = [];

    /** @var list<string> */
    private array $products = [];

    /** @var array<int, object> by row number */
    private array $former = [];

    /**
     * @param list<Row> $rows
     * @param bool $planning true in the first pass, where only the outcomes count and nothing may be created
     */
    public function __construct(
        public readonly array $rows,
        public readonly bool $planning,
    ) {}

    public function created(Row $row): void
    {
        $this->outcomes[$row->number] = 'created';
    }

    /** @param Columns $former the stored values by field, in the form of the row's, for a dry run to show */
    public function updated(Row $row, array $former = []): void
    {
        $this->former[$row->number] = (object) $former;
        $this->outcomes[$row->number] = 'updated';
    }

    public function refused(Row $row, string $reason): void
    {
        $this->outcomes[$row->number] = ['error' => $reason];
    }

    /** @param list<Columns> $rows */
    public function insert(string $table, array $rows): void
    {
        $this->write('insert', $table, [], $rows);
    }

    /**
     * @param list<string> $keys the columns that find a row; the others are set
     * @param list<Columns> $rows
     */
    public function update(string $table, array $keys, array $rows): void
    {
        $this->write('update', $table, $keys, $rows);
    }

    /**
     * @param list<string> $keys
     * @param list<Columns> $rows
     */
    public function delete(string $table, array $keys, array $rows): void
    {
        $this->write('delete', $table, $keys, $rows);
    }

    /** Has a product indexed, and its cached pages dropped, once the writes are committed. */
    public function reindex(string $productId): void
    {
        $this->products[] = $productId;
    }

    /**
     * @internal
     * @return array<string, mixed>
     */
    public function toAnswer(): array
    {
        return [
            'outcomes' => array_map(
                fn(Row $row): string|array => $this->outcomes[$row->number] ?? 'unchanged',
                $this->rows,
            ),
            'former' => (object) ($this->planning ? $this->former : []),
            'writes' => $this->planning ? [] : $this->writes,
            'products' => $this->planning ? [] : $this->products,
        ];
    }

    /**
     * @param list<string> $keys
     * @param list<Columns> $rows
     */
    private function write(string $action, string $table, array $keys, array $rows): void
    {
        if ($rows !== []) {
            $this->writes[] = ['action' => $action, 'table' => $table, 'keys' => $keys, 'rows' => $rows];
        }
    }
}
