<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Reindex;

use Doctrine\DBAL\ArrayParameterType;
use Doctrine\DBAL\Connection;

/** One owner's rows of `fujin_pending_work`. Ids are hex, as Shopware's indexers take them. */
final readonly class PendingWork
{
    private const ID_BYTES = 16;

    /** The engine puts a whole batch in a row, and a batch may be of any size. */
    private const IDS_A_SLICE = 500;

    private const IDS_A_MERGE = 50_000;

    public function __construct(
        private Connection $connection,
        public string $owner,
    ) {}

    /** Takes over the rows of runs that are gone, so that two hand-overs do not both work on them. */
    public function adoptOrphans(): void
    {
        /** @var array<string, string> $orphans */
        $orphans = $this->connection->fetchAllKeyValue(
            'SELECT HEX(id), owner FROM fujin_pending_work WHERE IS_FREE_LOCK(owner)',
        );
        $sql = 'UPDATE fujin_pending_work SET owner = ? WHERE id = UNHEX(?) AND owner = ?';
        foreach ($orphans as $row => $formerOwner) {
            $this->connection->executeStatement($sql, [$this->owner, $row, $formerOwner]);
        }
    }

    /** @return list<WorkRow> oldest first */
    public function rows(WorkKind $kind): array
    {
        $sql = "SELECT HEX(id), kind, LENGTH(ids) FROM fujin_pending_work
                WHERE owner = ? AND SUBSTRING_INDEX(kind, ':', 1) = ? ORDER BY id";
        /** @var list<array{string, string, numeric-string}> $rows */
        $rows = $this->connection->fetchAllNumeric($sql, [$this->owner, $kind->value]);

        return array_map(
            static fn(array $row): WorkRow => new WorkRow(
                $row[0],
                $kind,
                (int) substr($row[1], strlen($kind->value) + 1),
                intdiv((int) $row[2], self::ID_BYTES),
            ),
            $rows,
        );
    }

    /** @return list<string> */
    public function ids(WorkKind $kind): array
    {
        return array_values(array_unique($this->idsOf(array_map(
            static fn(WorkRow $row): string => $row->id,
            $this->rows($kind),
        ))));
    }

    /** @param list<string> $ids */
    public function record(WorkKind $kind, array $ids): void
    {
        if ($ids === []) {
            return;
        }
        $sql = 'INSERT INTO fujin_pending_work (id, owner, kind, ids, created_at)
                VALUES (UNHEX(?), ?, ?, UNHEX(?), UTC_TIMESTAMP(3))';
        $row = bin2hex(random_bytes(self::ID_BYTES));
        $this->connection->executeStatement($sql, [$row, $this->owner, $kind->value, implode('', $ids)]);
    }

    /**
     * Deletes each row once the work has returned for all of its ids.
     *
     * @param \Closure(list<string>, list<Part>): void $work gets a slice of ids, and the parts in the row's mask
     */
    public function settle(WorkKind $kind, \Closure $work): void
    {
        foreach ($this->rows($kind) as $row) {
            $slices = array_chunk($this->idsOf([$row->id]), self::IDS_A_SLICE);
            array_map(static fn(array $ids): mixed => $work($ids, Part::inMask($row->mask)), $slices);
            $this->delete([$row->id]);
        }
    }

    /**
     * For quick work on ids that many rows repeat: merges the rows first.
     *
     * @param \Closure(list<string>): void $work
     */
    public function settleMerged(WorkKind $kind, \Closure $work): void
    {
        $merges = [];
        $size = 0;
        foreach ($this->rows($kind) as $row) {
            $merges[intdiv($size, self::IDS_A_MERGE)][] = $row->id;
            $size += $row->size;
        }
        foreach ($merges as $rows) {
            array_map($work, array_chunk(array_unique($this->idsOf($rows)), self::IDS_A_SLICE));
            $this->delete($rows);
        }
    }

    /**
     * For a row that other processes may take too. Its lock ends with a killed one.
     *
     * @param int $seconds to wait for another process
     * @param \Closure(list<string>, list<Part>): void $work gets all of the row's ids, unless the row is gone
     * @return bool false if another process is still at it
     */
    public function settleShared(WorkRow $row, int $seconds, \Closure $work): bool
    {
        $lock = "fujin-row-{$row->id}";
        if ((int) $this->connection->fetchOne('SELECT GET_LOCK(?, ?) AS taken', [$lock, $seconds]) !== 1) {
            return false;
        }
        try {
            $ids = $this->idsOf([$row->id]);
            if ($ids !== []) {
                $work($ids, Part::inMask($row->mask));
            }
            $this->delete([$row->id]);
        } finally {
            $this->connection->executeStatement('DO RELEASE_LOCK(?)', [$lock]);
        }

        return true;
    }

    /**
     * @param list<string> $rows
     * @return list<string>
     */
    private function idsOf(array $rows): array
    {
        /** @var list<string> $ids */
        $ids = $this->connection->fetchFirstColumn(
            'SELECT ids FROM fujin_pending_work WHERE id IN (?)',
            [array_map(hex2bin(...), $rows)],
            [ArrayParameterType::STRING],
        );

        return str_split(bin2hex(implode('', $ids)), self::ID_BYTES * 2);
    }

    /**
     * One by one, because a scan would lock the table against the batches of other runs.
     *
     * @param list<string> $rows
     */
    private function delete(array $rows): void
    {
        $delete =
            fn(string $row): int|string => $this->connection->executeStatement('DELETE FROM fujin_pending_work WHERE id = UNHEX(?)', [
                $row,
            ]);
        $this->connection->transactional(static fn(): array => array_map($delete, $rows));
    }
}
