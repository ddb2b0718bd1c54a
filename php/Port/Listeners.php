<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Port;

/** Whoever listens to the events of a run. */
interface Listeners
{
    /** @param class-string $event */
    public function awaits(string $event): bool;

    public function tell(object $event): void;
}
