<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware\Migration;

use Fujin\Shuttle\Shopware\SqlMigrationStep;

final class Migration1799193631LineEnd extends SqlMigrationStep
{
    #[\Override]
    public function getCreationTimestamp(): int
    {
        return 1_799_193_631;
    }
}
