<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware\Alert;

use Fujin\Shuttle\Alert\AlertKind;
use Shopware\Core\Framework\Event\BusinessEventCollector;
use Shopware\Core\Framework\Event\BusinessEventCollectorEvent;
use Symfony\Component\EventDispatcher\Attribute\AsEventListener;

/** Offers the alerts in Flow Builder. */
#[AsEventListener(BusinessEventCollectorEvent::NAME)]
final readonly class AlertTriggers
{
    public function __construct(
        private BusinessEventCollector $collector,
    ) {}

    public function __invoke(BusinessEventCollectorEvent $event): void
    {
        $kinds = array_map(static fn(AlertKind $kind): string => $kind->value, AlertKind::cases());
        foreach ([AlertEvent::ANY, ...$kinds] as $trigger) {
            $definition = $this->collector->define(AlertEvent::class, AlertEvent::PREFIX . $trigger);
            if ($definition !== null) {
                $event->getCollection()->set($definition->getName(), $definition);
            }
        }
    }
}
