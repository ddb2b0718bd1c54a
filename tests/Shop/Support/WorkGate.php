<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Shop\Support;

use Fujin\Shuttle\Tests\Support\Sql;
use Fujin\Shuttle\Tests\Support\Wait;

/** Holds whoever has done a row of pending work, before the row is deleted, so that a test can act without racing it. */
final readonly class WorkGate
{
    private Sql $holder;

    /** @param string $kind without its mask */
    public function __construct(
        private RealShop $shop,
        string $kind,
    ) {
        $this->holder = $shop->connect();
        $this->holder->value('SELECT GET_LOCK(DATABASE(), 0)');
        $seconds = Wait::LIMIT_SECONDS;
        $this->holder->execute("CREATE TRIGGER fujin_test_gate BEFORE DELETE ON fujin_pending_work FOR EACH ROW
            IF SUBSTRING_INDEX(OLD.kind, ':', 1) = '{$kind}' THEN
                SET @passed = GET_LOCK(DATABASE(), {$seconds}), @released = RELEASE_LOCK(DATABASE());
            END IF");
    }

    public function __destruct()
    {
        $this->open();
        $this->holder->execute('DROP TRIGGER fujin_test_gate');
    }

    public function awaitArrivals(int $processes): void
    {
        $waiting = "SELECT COUNT(*) FROM information_schema.processlist WHERE db = DATABASE() AND state = 'User lock'
                    AND info NOT LIKE '%fujin-row-%'";
        Wait::until('the hand-over reaches the gate', fn(): bool => $this->shop->sql->value($waiting) >= $processes);
    }

    public function open(): void
    {
        $this->holder->value('SELECT RELEASE_LOCK(DATABASE())');
    }
}
