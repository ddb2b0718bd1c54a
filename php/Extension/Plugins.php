<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Extension;

use Fujin\Shuttle\Port\ConditionCheck;
use Fujin\Shuttle\Port\Listeners;

/**
 * All PHP code that has a say in a run.
 *
 * @internal
 */
final readonly class Plugins
{
    public function __construct(
        public Listeners $listeners,
        public TypeRegistry $types = new TypeRegistry(),
        public OwnershipGuard $guard = new AllowAll(),
        public ?ConditionCheck $conditions = null,
    ) {}
}
