<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Run;

use Doctrine\DBAL\Connection;
use Doctrine\DBAL\Connections\PrimaryReadReplicaConnection;
use Doctrine\DBAL\Exception\DriverException;

/**
 * The duplicate-run guard. The database server holds it, so it works across hosts and ends with a killed process.
 * Its name is also the owner of the run's pending work: whoever finds the lock free knows that the owner is gone.
 */
final class RunLock
{
    /** Well below the smallest `wait_timeout`, one second. */
    private const RENEWAL_SECONDS = 0.5;

    private float $renewedAt = 0.0;

    private function __construct(
        private readonly Connection $connection,
        public readonly string $name,
    ) {}

    /** @return ?self null if the same job is running */
    public static function acquire(Connection $connection, string ...$job): ?self
    {
        $lock = new self($connection, 'fujin-' . hash('xxh128', implode("\0", $job)));

        return $lock->take() ? $lock : null;
    }

    /** Keeps the idle connection open. Returns false if the lock was lost with it, and another run has it now. */
    public function keepAlive(): bool
    {
        if ((microtime(true) - $this->renewedAt) < self::RENEWAL_SECONDS) {
            return true;
        }

        try {
            return $this->renew();
        } catch (DriverException) {
            // The engine retries lost connections, and decides when to give up.
            return true;
        }
    }

    /** Takes the lock again if its connection broke. */
    public function renew(): bool
    {
        try {
            return $this->take();
        } catch (DriverException) {
            $this->connection->close();

            return $this->take();
        }
    }

    public function release(): void
    {
        try {
            $this->connection->executeStatement('DO RELEASE_LOCK(?)', [$this->name]);
        } catch (DriverException) {
            $this->connection->close();
        }
    }

    private function take(): bool
    {
        $this->renewedAt = microtime(true);
        // This also keeps the indexers, which share the connection, away from a lagging replica.
        if ($this->connection instanceof PrimaryReadReplicaConnection) {
            $this->connection->ensureConnectedToPrimary();
        }

        // GET_LOCK counts: taken twice, it would outlast one release.
        // Without the alias, the lock's name is part of the column's, which PHP keeps until the process ends.
        $sql = 'SELECT IF(IS_USED_LOCK(:name) = CONNECTION_ID(), 1, GET_LOCK(:name, 0)) AS taken';

        return (int) $this->connection->fetchOne($sql, ['name' => $this->name]) === 1;
    }
}
