<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Support;

/** Holds an import in mid-transaction, at the insert of one product, so that a test can act without racing it. */
final readonly class Gate
{
    private Sql $sql;

    public function __construct(
        private Database $database,
        string $productNumber,
    ) {
        // The lock ends with this connection, so a failed test leaves nothing closed.
        $this->sql = $database->server->connect($database->name);
        $this->sql->value('SELECT GET_LOCK(DATABASE(), 0)');
        $this->sql->execute("CREATE TRIGGER gate BEFORE INSERT ON product FOR EACH ROW
            IF NEW.product_number = '{$productNumber}' THEN
                SET @passed = GET_LOCK(DATABASE(), "
        . Wait::LIMIT_SECONDS
        . '), @released = RELEASE_LOCK(DATABASE());
            END IF');
    }

    /** @return int the id of the connection that waits */
    public function awaitArrival(): int
    {
        $waiting = fn(): array => $this->connections("state = 'User lock'");
        Wait::until('the import reaches the gate', static fn(): bool => $waiting() !== []);

        return (int) $waiting()[0];
    }

    /** @return list<int|string|null> the ids of the import's connections */
    public function connections(string $condition = 'TRUE'): array
    {
        return $this->sql->column("SELECT id FROM information_schema.processlist
            WHERE db = DATABASE() AND id NOT IN (CONNECTION_ID(), ?) AND {$condition}", $this->database->sql->value('SELECT CONNECTION_ID()'));
    }

    public function open(): void
    {
        $this->sql->value('SELECT RELEASE_LOCK(DATABASE())');
    }
}
