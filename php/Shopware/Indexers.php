<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware;

use Fujin\Shuttle\Reindex\ProductUpdater;
use Shopware\Core\Content\Category\DataAbstractionLayer\CategoryIndexingMessage;
use Shopware\Core\Content\Product\DataAbstractionLayer\ProductIndexingMessage;
use Shopware\Core\Content\Rule\DataAbstractionLayer\RuleIndexingMessage;
use Shopware\Core\Framework\DataAbstractionLayer\Indexing\EntityIndexerRegistry;
use Shopware\Core\Framework\DataAbstractionLayer\Indexing\EntityIndexingMessage;
use Symfony\Contracts\Service\ResetInterface;

/** Shopware's indexers, called in this process rather than through the queue. Ids are hex. */
final readonly class Indexers
{
    public const CATEGORIES = 'category.indexer';
    public const RULES = 'rule.indexer';
    public const STREAMS = 'product_stream.indexer';
    public const PRODUCTS = 'product.indexer';

    public function __construct(
        private EntityIndexerRegistry $registry,
        private ResetInterface $servicesResetter,
    ) {}

    /** @param list<string> $ids */
    public function indexCategories(array $ids): void
    {
        // The flag means "these ids only". Without it, one new child of the root has the whole tree indexed.
        $this->handle(self::CATEGORIES, new CategoryIndexingMessage($ids, isFullIndexing: true));
    }

    /** @param list<string> $ids */
    public function indexRules(array $ids): void
    {
        $this->handle(self::RULES, new RuleIndexingMessage($ids));
    }

    /**
     * @param list<string> $ids
     * @param list<ProductUpdater> $updaters
     */
    public function indexProducts(array $ids, array $updaters): void
    {
        $message = new ProductIndexingMessage($ids);
        foreach (ProductUpdater::allBut($updaters) as $skipped) {
            $message->addSkip($skipped->value);
        }
        $this->handle(self::PRODUCTS, $message);
    }

    public function handle(string $indexer, EntityIndexingMessage $message): void
    {
        $message->setIndexer($indexer);
        $this->registry->__invoke($message);
        // As a Messenger worker does, or Shopware's in-memory caches grow with each product. A web request needs its state.
        if (PHP_SAPI === 'cli') {
            $this->servicesResetter->reset();
        }
    }
}
