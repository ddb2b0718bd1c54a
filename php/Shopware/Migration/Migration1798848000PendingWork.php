<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware\Migration;

use Fujin\Shuttle\Shopware\SqlMigrationStep;

final class Migration1798848000PendingWork extends SqlMigrationStep
{
    #[\Override]
    public function getCreationTimestamp(): int
    {
        return 1_798_848_000;
    }
}
