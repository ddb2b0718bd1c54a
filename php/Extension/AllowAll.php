<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Extension;

use Fujin\Shuttle\Run\RunOptions;

final readonly class AllowAll implements OwnershipGuard
{
    #[\Override]
    public function appliesTo(RunOptions $run): bool
    {
        return false;
    }

    #[\Override]
    public function refusals(RunOptions $run, array $claims): array
    {
        return [];
    }
}
