<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Port;

use Fujin\Shuttle\Engine\Condition;

/** Asks the shop's rule classes about a condition. Without one, the engine checks only a rule's structure. */
interface ConditionCheck
{
    /** @return list<string> what is wrong with it */
    public function faults(Condition $condition): array;
}
