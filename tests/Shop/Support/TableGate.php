<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Shop\Support;

use Fujin\Shuttle\Tests\Support\Sql;
use Fujin\Shuttle\Tests\Support\Wait;

/** Holds a hand-over where it first writes to a table, so that a test can act without racing it. */
final readonly class TableGate
{
    private Sql $holder;

    public function __construct(
        private RealShop $shop,
        private string $table,
    ) {
        // The lock ends with this connection, so a failed test leaves nothing closed.
        $this->holder = $shop->connect();
        // Not LOCK TABLES, which follows foreign keys and would hold the engine too.
        $this->holder->execute('SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ');
        $this->holder->pdo->beginTransaction();
        $this->holder->rows("SELECT * FROM {$table} FOR UPDATE");
    }

    public function awaitArrival(): void
    {
        Wait::until(
            "the hand-over reaches {$this->table}",
            fn(): bool => (
                $this->shop->sql->value(
                    'SELECT 1 FROM information_schema.processlist
             WHERE db = DATABASE() AND info REGEXP ?',
                    "^(INSERT|REPLACE|UPDATE|DELETE)[A-Z `]+{$this->table}",
                ) !== null
            ),
        );
    }

    public function open(): void
    {
        $this->holder->pdo->rollBack();
    }
}
