<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Extension;

use Fujin\Shuttle\Run\RunOptions;

/** Decides whether a row may create or change a product. A plugin decorates or replaces the service of this name. */
interface OwnershipGuard
{
    /** With false, the run pays nothing for the guard. */
    public function appliesTo(RunOptions $run): bool;

    /**
     * @param list<Claim> $claims
     * @return array<int, string> the reasons, by the position in `$claims` of each one that is refused
     */
    public function refusals(RunOptions $run, array $claims): array;
}
