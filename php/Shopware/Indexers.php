<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware;

use Fujin\Shuttle\Reindex\Part;
use Fujin\Shuttle\Shopware\SafetyNet\Origin;
use Fujin\Shuttle\Shopware\SafetyNet\ShopFacts;
use Shopware\Core\Content\Product\DataAbstractionLayer\ProductIndexer;
use Shopware\Core\Content\Product\Events\InvalidateProductCache;
use Shopware\Core\Content\Product\Events\ProductIndexerEvent;
use Shopware\Core\Content\Product\Events\ProductNoLongerAvailableEvent;
use Shopware\Core\Content\Rule\DataAbstractionLayer\RuleIndexingMessage;
use Shopware\Core\Framework\Context;
use Shopware\Core\Framework\DataAbstractionLayer\Indexing\EntityIndexerRegistry;
use Shopware\Core\Framework\DataAbstractionLayer\Indexing\EntityIndexingMessage;
use Symfony\Component\EventDispatcher\EventDispatcherInterface;
use Symfony\Contracts\Service\ResetInterface;

/** Shopware's indexers, called in this process rather than through the queue. Ids are hex. */
final readonly class Indexers
{
    public const CATEGORIES = 'category.indexer';
    public const RULES = 'rule.indexer';
    public const PRODUCTS = 'product.indexer';
    private const TEASERS = 'product.description_teaser.indexer';

    public function __construct(
        private EntityIndexerRegistry $registry,
        private EventDispatcherInterface $dispatcher,
        private ResetInterface $servicesResetter,
        private ShopFacts $facts,
    ) {}

    /**
     * @param list<string> $ids
     * @param list<Part> $parts
     */
    public function indexCategories(array $ids, array $parts): void
    {
        $this->handle(self::CATEGORIES, IndexingMessages::categories($ids, $parts));
    }

    /** @param list<string> $ids */
    public function indexRules(array $ids): void
    {
        $this->handle(self::RULES, new RuleIndexingMessage($ids));
    }

    /**
     * @param list<string> $ids
     * @param list<Part> $parts
     */
    public function indexProducts(array $ids, array $parts): void
    {
        if (Part::Teasers->isAmong($parts)) {
            $this->indexTeasers($ids);
        }
        if ($parts !== [] || !$this->productIndexerIsKnown()) {
            $this->handle(self::PRODUCTS, IndexingMessages::products($ids, $parts));

            return;
        }
        // All that the indexer would do besides is to write `updated_at` once more, and to delay the cache tags.
        $this->dispatcher->dispatch(
            new ProductIndexerEvent($ids, Context::createDefaultContext(), Part::skipListFor([])),
        );
        $this->dispatcher->dispatch(new InvalidateProductCache($ids, force: true));
        $this->resetServices();
    }

    /** @param list<string> $ids */
    public function indexTeasers(array $ids): void
    {
        $this->registry->getIndexer(self::TEASERS)?->handle(new EntityIndexingMessage($ids));
    }

    /** @param list<string> $ids products that became available or unavailable; the event means both */
    public function announceAvailability(array $ids): void
    {
        $this->dispatcher->dispatch(new ProductNoLongerAvailableEvent($ids, Context::createDefaultContext()));
    }

    /** Whether more than Shopware's caches wait for indexed products. */
    public function haveSlowListeners(): bool
    {
        $listeners = $this->dispatcher->getListeners(ProductIndexerEvent::class);

        return $this->facts->feedsElasticsearch() || array_filter($listeners, Origin::isForeignListener(...)) !== [];
    }

    public function handle(string $indexer, EntityIndexingMessage $message): void
    {
        $message->setIndexer($indexer);
        $this->registry->__invoke($message);
        $this->resetServices();
    }

    /** Undecorated, and without an updater that is newer than this plugin. */
    private function productIndexerIsKnown(): bool
    {
        $indexer = $this->registry->getIndexer(self::PRODUCTS);

        return (
            $indexer !== null
            && $indexer::class === ProductIndexer::class
            && class_exists(InvalidateProductCache::class)
            && array_diff(
                (new \ReflectionClass($indexer))->getConstants(\ReflectionClassConstant::IS_PUBLIC),
                Part::skipListFor([]),
            ) === []
        );
    }

    /** As a Messenger worker does, or Shopware's in-memory caches grow with each product. A web request needs its state. */
    private function resetServices(): void
    {
        if (PHP_SAPI === 'cli') {
            $this->servicesResetter->reset();
        }
    }
}
