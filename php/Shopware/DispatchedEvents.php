<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware;

use Fujin\Shuttle\Port\Listeners;
use Symfony\Component\EventDispatcher\EventDispatcherInterface;

final readonly class DispatchedEvents implements Listeners
{
    public function __construct(
        private EventDispatcherInterface $dispatcher,
    ) {}

    #[\Override]
    public function awaits(string $event): bool
    {
        return $this->dispatcher->hasListeners($event);
    }

    #[\Override]
    public function tell(object $event): void
    {
        $this->dispatcher->dispatch($event);
    }
}
