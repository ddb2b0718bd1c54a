<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware\Migration;

use Doctrine\DBAL\Connection;
use Fujin\Shuttle\Shopware\Alert\AlertMail;
use Shopware\Core\Framework\Migration\MigrationStep;

/** It has no file in migrations/, since it adds rows that only a shop has tables for. */
final class Migration1799193644AlertMail extends MigrationStep
{
    #[\Override]
    public function getCreationTimestamp(): int
    {
        return 1_799_193_644;
    }

    #[\Override]
    public function update(Connection $connection): void
    {
        AlertMail::install($connection);
    }
}
