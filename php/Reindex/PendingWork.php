<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Reindex;

use Doctrine\DBAL\Connection;

/** One owner's rows of `fujin_pending_work`. Ids are hex, as Shopware's indexers take them. */
final readonly class PendingWork
{
    private const ID_BYTES = 16;

    /** The engine puts a whole batch in a row, and a batch may be of any size. */
    private const IDS_A_SLICE = 500;

    public function __construct(
        private Connection $connection,
        private string $owner,
    ) {}

    /** Takes over the rows of runs that are gone, so that two hand-overs do not both work on them. */
    public function adoptOrphans(): void
    {
        /** @var array<string, string> $orphans */
        $orphans = $this->connection->fetchAllKeyValue(
            'SELECT HEX(id), owner FROM fujin_pending_work WHERE IS_FREE_LOCK(owner)',
        );
        foreach ($orphans as $row => $formerOwner) {
            $this->connection->executeStatement('UPDATE fujin_pending_work SET owner = ? WHERE id = UNHEX(?) AND owner = ?', [
                $this->owner,
                $row,
                $formerOwner,
            ]);
        }
    }

    public function countIds(WorkKind $kind): int
    {
        $bytes =
            (int) $this->connection->fetchOne('SELECT SUM(LENGTH(ids)) FROM fujin_pending_work WHERE owner = ? AND kind = ?', [
                $this->owner,
                $kind->value,
            ]);

        return intdiv($bytes, self::ID_BYTES);
    }

    /** @param list<string> $ids */
    public function record(WorkKind $kind, array $ids): void
    {
        if ($ids === []) {
            return;
        }
        $this->connection->executeStatement('INSERT INTO fujin_pending_work (id, owner, kind, ids, created_at)
             VALUES (UNHEX(?), ?, ?, UNHEX(?), UTC_TIMESTAMP(3))', [
            bin2hex(random_bytes(self::ID_BYTES)),
            $this->owner,
            $kind->value,
            implode('', $ids),
        ]);
    }

    /**
     * Deletes each row once the work has returned for all of its ids.
     *
     * @param \Closure(list<string>): void $work
     */
    public function settle(WorkKind $kind, \Closure $work): void
    {
        foreach ($this->rows($kind) as $row) {
            $hex =
                (string) $this->connection->fetchOne('SELECT LOWER(HEX(ids)) FROM fujin_pending_work WHERE id = UNHEX(?)', [
                    $row,
                ]);
            foreach (array_chunk(str_split($hex, self::ID_BYTES * 2), self::IDS_A_SLICE) as $ids) {
                $work($ids);
            }
            $this->delete($row);
        }
    }

    /** For work that was done by other means. */
    public function discard(WorkKind $kind): void
    {
        array_map($this->delete(...), $this->rows($kind));
    }

    /** @return list<string> */
    private function rows(WorkKind $kind): array
    {
        /** @var list<string> */
        return $this->connection->fetchFirstColumn('SELECT HEX(id) FROM fujin_pending_work WHERE owner = ? AND kind = ? ORDER BY id', [
            $this->owner,
            $kind->value,
        ]);
    }

    /** By key, because a scan would lock the table against the batches of other runs. */
    private function delete(string $row): void
    {
        $this->connection->executeStatement('DELETE FROM fujin_pending_work WHERE id = UNHEX(?)', [$row]);
    }
}
