<?php

declare(strict_types=1);

namespace Example\Search;

use Shopware\Core\Content\Product\Events\ProductIndexerEvent;
use Shopware\Core\Framework\DataAbstractionLayer\Event\EntityLoadedEvent;
use Symfony\Component\EventDispatcher\EventSubscriberInterface;

final readonly class ProductListener implements EventSubscriberInterface
{
    public function __construct(
        private string $logDirectory,
    ) {}

    #[\Override]
    public static function getSubscribedEvents(): array
    {
        return [ProductIndexerEvent::class => 'note', 'product.loaded' => 'brand'];
    }

    /** Stands for an outside search index. */
    public function note(ProductIndexerEvent $event): void
    {
        file_put_contents(
            "{$this->logDirectory}/indexed.log",
            implode("\n", [...$event->getIds(), '']),
            FILE_APPEND | LOCK_EX,
        );
    }

    /** Changes URLs without touching a service of theirs, so only the probe can notice it. */
    public function brand(EntityLoadedEvent $event): void
    {
        foreach ($event->getEntities() as $product) {
            $product->addTranslated('name', "Genuine {$product->getTranslation('name')}");
        }
    }
}
