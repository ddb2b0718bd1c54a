<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware;

use Doctrine\DBAL\Connection;
use Fujin\Shuttle\Schema\SqlMigration;
use Shopware\Core\Framework\Migration\MigrationStep;

/** Shopware wants a class for each migration. This one runs the file in migrations/ with the same timestamp. */
abstract class SqlMigrationStep extends MigrationStep
{
    #[\Override]
    final public function update(Connection $connection): void
    {
        $connection->executeStatement(SqlMigration::createdAt($this->getCreationTimestamp())->sql);
    }
}
