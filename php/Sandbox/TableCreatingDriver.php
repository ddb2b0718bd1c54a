<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Sandbox;

use Doctrine\DBAL\Driver\Connection;
use Doctrine\DBAL\Driver\Middleware\AbstractDriverMiddleware;
use Fujin\Shuttle\Schema\SqlMigration;

/** Creates the plugin's missing tables on connecting, so that a command that needs no database touches none. */
final class TableCreatingDriver extends AbstractDriverMiddleware
{
    #[\Override]
    public function connect(#[\SensitiveParameter] array $params): Connection
    {
        $connection = parent::connect($params);
        $existing = $connection->query("SHOW TABLES LIKE 'fujin%'")->fetchFirstColumn();
        foreach (SqlMigration::all() as $migration) {
            if (in_array($migration->table(), $existing, strict: true)) {
                continue;
            }
            $connection->exec($migration->sql);
        }

        return $connection;
    }
}
