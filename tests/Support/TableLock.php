<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Support;

/** Holds a run where it first reads a table, so that a test can act without racing it. */
final readonly class TableLock
{
    /** The one connection that can write to the table. The lock ends with it, so a failed test leaves nothing closed. */
    public Sql $sql;

    public function __construct(
        private Database $database,
        string $table,
    ) {
        $this->sql = $database->server->connect($database->name);
        $this->sql->execute("LOCK TABLES {$table} WRITE");
    }

    /** @return int the id of the connection that waits */
    public function awaitArrival(): int
    {
        $waiting = fn(): int => (int) $this->database->sql->value(
            "SELECT id FROM information_schema.processlist WHERE db = DATABASE() AND state LIKE 'Waiting for table%'",
        );
        Wait::until('the run reaches the table', static fn(): bool => $waiting() !== 0);

        return $waiting();
    }

    public function open(): void
    {
        $this->sql->execute('UNLOCK TABLES');
    }
}
