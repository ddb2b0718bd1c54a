<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware;

use Doctrine\DBAL\ArrayParameterType;
use Doctrine\DBAL\Connection;
use Fujin\Shuttle\Reindex\Part;
use Fujin\Shuttle\Shopware\SafetyNet\Origin;
use Fujin\Shuttle\Shopware\SafetyNet\ShopFacts;
use Shopware\Core\Content\Product\DataAbstractionLayer\AbstractProductStreamUpdater;
use Shopware\Core\Content\Product\DataAbstractionLayer\ProductIndexer;
use Shopware\Core\Content\Product\DataAbstractionLayer\ProductStreamUpdater;
use Shopware\Core\Content\Product\Events\InvalidateProductCache;
use Shopware\Core\Content\Product\Events\ProductIndexerEvent;
use Shopware\Core\Content\Product\Events\ProductNoLongerAvailableEvent;
use Shopware\Core\Content\Product\ProductDefinition;
use Shopware\Core\Framework\Adapter\Cache\CacheInvalidationSubscriber;
use Shopware\Core\Framework\Context;
use Shopware\Core\Framework\DataAbstractionLayer\Indexing\EntityIndexerRegistry;
use Shopware\Core\Framework\DataAbstractionLayer\Indexing\ManyToManyIdFieldUpdater;
use Shopware\Core\Framework\Uuid\Uuid;
use Symfony\Component\DependencyInjection\Attribute\Autowire;
use Symfony\Component\EventDispatcher\EventDispatcherInterface;

/**
 * Tells Shopware of products whose data is derived. This is the end of its product indexer, without the writes that it
 * would repeat for every product: `updated_at`, and all id arrays for the sake of `stream_ids`.
 */
final readonly class ProductNews
{
    private const WITH_STALE_STREAM_IDS = "SELECT LOWER(HEX(id)) FROM product p WHERE id IN (?) AND version_id = ? AND (
        SELECT COUNT(*) <> COALESCE(JSON_LENGTH(p.stream_ids), 0)
            OR SUM(LOCATE(LOWER(HEX(m.product_stream_id)), COALESCE(p.stream_ids, '')) = 0) > 0
        FROM product_stream_mapping m WHERE m.product_id = p.id AND m.product_version_id = p.version_id
    )";

    public function __construct(
        private EntityIndexerRegistry $registry,
        private EventDispatcherInterface $dispatcher,
        #[Autowire(service: ProductStreamUpdater::class)]
        private AbstractProductStreamUpdater $streamUpdater,
        private ManyToManyIdFieldUpdater $idArrayUpdater,
        private Connection $connection,
        private Caches $caches,
        private ShopFacts $facts,
    ) {}

    /** Not for an indexer that is decorated, or that has an updater which is newer than this plugin. */
    public function canStandInForTheIndexer(): bool
    {
        $indexer = $this->registry->getIndexer(Indexers::PRODUCTS);
        $updaters = (new \ReflectionClass(ProductIndexer::class))->getConstants(\ReflectionClassConstant::IS_PUBLIC);

        return (
            $indexer !== null
            && $indexer::class === ProductIndexer::class
            && class_exists(InvalidateProductCache::class)
            && array_diff($updaters, Part::skipListFor([])) === []
        );
    }

    /** Whether more than Shopware's caches wait for indexed products. */
    public function hasSlowListeners(): bool
    {
        $listeners = array_map(Origin::classOf(...), $this->dispatcher->getListeners(ProductIndexerEvent::class));

        return $this->facts->feedsElasticsearch() || array_filter($listeners, Origin::isForeign(...)) !== [];
    }

    /** @param list<string> $ids */
    public function mapStreams(array $ids): void
    {
        $context = Context::createDefaultContext();
        $this->streamUpdater->updateProducts($ids, $context);
        /** @var list<string> $moved */
        $moved = $this->connection->fetchFirstColumn(
            self::WITH_STALE_STREAM_IDS,
            [Uuid::fromHexToBytesList($ids), Uuid::fromHexToBytes($context->getVersionId())],
            [ArrayParameterType::STRING],
        );
        if ($moved !== []) {
            $this->idArrayUpdater->update(ProductDefinition::ENTITY_NAME, $moved, $context);
        }
    }

    /** @param list<string> $ids */
    public function tellChanged(array $ids): void
    {
        foreach (self::events($ids) as $event) {
            $this->dispatcher->dispatch($event);
        }
    }

    /**
     * Passes over Shopware's cache subscriber, which would spend seconds on pages that cannot have been cached. The
     * caller clears the listings.
     *
     * @param list<string> $ids
     */
    public function tellNew(array $ids): void
    {
        foreach (self::events($ids) as $event) {
            /** @var list<callable> $listeners */
            $listeners = $this->dispatcher->getListeners($event::class);
            foreach (array_filter(
                $listeners,
                static fn(callable $listener): bool => (
                    Origin::classOf($listener) !== CacheInvalidationSubscriber::class
                ),
            ) as $listener) {
                $listener($event, $event::class, $this->dispatcher);
            }
        }
        $this->caches->invalidateSearch();
    }

    /** @param list<string> $ids products that became available or unavailable; the event means both */
    public function tellAvailability(array $ids): void
    {
        $this->dispatcher->dispatch(new ProductNoLongerAvailableEvent($ids, Context::createDefaultContext()));
    }

    /**
     * @param list<string> $ids
     * @return list<object>
     */
    private static function events(array $ids): array
    {
        return [
            new ProductIndexerEvent($ids, Context::createDefaultContext(), Part::skipListFor([])),
            new InvalidateProductCache($ids, force: true),
        ];
    }
}
