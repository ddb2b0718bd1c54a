<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Sandbox;

use Doctrine\DBAL\Connection;
use Fujin\Shuttle\Port\ProductRemover;

/** Leaves all but the product's own row to the foreign keys. */
final readonly class SqlRemover implements ProductRemover
{
    public function __construct(
        private Connection $connection,
    ) {}

    #[\Override]
    public function remove(array $ids): void
    {
        foreach ($ids as $id) {
            $this->connection->executeStatement('DELETE FROM product WHERE id = UNHEX(?)', [$id]);
        }
    }
}
