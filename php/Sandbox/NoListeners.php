<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Sandbox;

use Fujin\Shuttle\Port\Listeners;

/** The sandbox has no plugins. */
final class NoListeners implements Listeners
{
    #[\Override]
    public function awaits(string $event): bool
    {
        return false;
    }

    #[\Override]
    public function tell(object $event): void {}
}
