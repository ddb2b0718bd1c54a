<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware;

use Fujin\Shuttle\Reindex\Part;
use Shopware\Core\Content\Rule\DataAbstractionLayer\RuleIndexingMessage;
use Shopware\Core\Framework\DataAbstractionLayer\Indexing\EntityIndexerRegistry;
use Shopware\Core\Framework\DataAbstractionLayer\Indexing\EntityIndexingMessage;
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
        private ResetInterface $servicesResetter,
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
        $this->handle(self::PRODUCTS, IndexingMessages::products($ids, $parts));
    }

    /** @param list<string> $ids */
    public function indexTeasers(array $ids): void
    {
        $this->registry->getIndexer(self::TEASERS)?->handle(new EntityIndexingMessage($ids));
    }

    public function handle(string $indexer, EntityIndexingMessage $message): void
    {
        $message->setIndexer($indexer);
        $this->registry->__invoke($message);
        $this->resetServices();
    }

    /** As a Messenger worker does, or Shopware's in-memory caches grow with each product. A web request needs its state. */
    public function resetServices(): void
    {
        if (PHP_SAPI === 'cli') {
            $this->servicesResetter->reset();
        }
    }
}
