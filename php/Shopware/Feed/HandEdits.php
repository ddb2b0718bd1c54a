<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware\Feed;

use Doctrine\DBAL\Exception\TableNotFoundException;
use Fujin\Shuttle\Feed\Feeds;
use Shopware\Core\Content\Product\ProductEvents;
use Shopware\Core\Defaults;
use Shopware\Core\Framework\DataAbstractionLayer\EntityWriteResult;
use Shopware\Core\Framework\DataAbstractionLayer\Event\EntityWrittenEvent;
use Symfony\Component\EventDispatcher\Attribute\AsEventListener;

/** Whoever sets `active` takes the product over from cleanup. A run could not tell that it was switched on and off again. */
#[AsEventListener(event: ProductEvents::PRODUCT_WRITTEN_EVENT)]
final readonly class HandEdits
{
    public function __construct(
        private Feeds $feeds,
    ) {}

    public function __invoke(EntityWrittenEvent $event): void
    {
        $ids = [];
        foreach ($event->getWriteResults() as $result) {
            if ($result->getOperation() !== EntityWriteResult::OPERATION_UPDATE || !$result->hasPayload('active')) {
                continue;
            }
            $ids[] = $result->getPrimaryKey();
        }
        try {
            $this->feeds->leaveAlone($event->getContext()->getVersionId() === Defaults::LIVE_VERSION ? $ids : []);
        } catch (TableNotFoundException) {
            // Products must be saved also between an update of the plugin's files and its migrations.
            return;
        }
    }
}
