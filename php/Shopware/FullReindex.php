<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware;

use Fujin\Shuttle\Reindex\PendingWork;
use Fujin\Shuttle\Reindex\ProductQueries;
use Fujin\Shuttle\Reindex\ReindexProgress;
use Fujin\Shuttle\Reindex\WorkKind;
use Fujin\Shuttle\Run\RunObserver;
use Shopware\Core\Framework\DataAbstractionLayer\Event\RefreshIndexEvent;
use Shopware\Core\Framework\DataAbstractionLayer\Indexing\EntityIndexer;
use Shopware\Core\Framework\DataAbstractionLayer\Indexing\EntityIndexingMessage;
use Shopware\Core\Framework\DataAbstractionLayer\Indexing\PostUpdateIndexer;
use Symfony\Contracts\EventDispatcher\EventDispatcherInterface;

/**
 * `--reindex=full`: what `dal:refresh:index` does. That command cannot be stopped, and needs two runs to settle,
 * because it takes products before categories and splits families.
 */
final readonly class FullReindex
{
    /** @param iterable<EntityIndexer> $entityIndexers */
    public function __construct(
        private iterable $entityIndexers,
        private Indexers $indexers,
        private Caches $caches,
        private ProductQueries $queries,
        private EventDispatcherInterface $dispatcher,
    ) {}

    public function run(PendingWork $pending, RunObserver $observer): void
    {
        $ordered = $this->inOrder();
        $totals = array_map(static fn(EntityIndexer $indexer): int => $indexer->getTotal(), $ordered);
        $progress = new ReindexProgress($observer, array_sum($totals));
        $products = new ProductIndexing($this->indexers, $this->queries, $pending, $progress);
        foreach ($ordered as $name => $indexer) {
            foreach (self::messagesOf($indexer) as $message) {
                $progress->checkpoint();
                $ids = self::idsOf($message);
                $name === Indexers::PRODUCTS
                    ? $products->indexEverything($this->rootsAmong($ids))
                    : $this->indexers->handle($name, $message);
                $this->caches->applyDelayedInvalidations();
                $progress->advance(count($ids));
            }
        }
        $this->dispatcher->dispatch(new RefreshIndexEvent(noQueue: true));
        $this->caches->invalidateNavigation();
        array_map($pending->discard(...), WorkKind::INDEXED);
    }

    /** @return array<string, EntityIndexer> */
    private function inOrder(): array
    {
        $byName = array_fill_keys([Indexers::CATEGORIES, Indexers::RULES, Indexers::STREAMS], value: null);
        foreach ($this->entityIndexers as $indexer) {
            // Those are for the one run after an update of Shopware.
            $byName[$indexer->getName()] = $indexer instanceof PostUpdateIndexer ? null : $indexer;
        }

        return array_filter($byName);
    }

    /** @return iterable<EntityIndexingMessage> */
    private static function messagesOf(EntityIndexer $indexer): iterable
    {
        $message = $indexer->iterate(null);
        while ($message !== null) {
            $message->isFullIndexing = true;
            yield $message;
            $message = $indexer->iterate(self::offsetOf($message));
        }
    }

    /** @return ?array{offset: int} */
    private static function offsetOf(EntityIndexingMessage $message): ?array
    {
        /** @var ?array{offset: int} */
        return $message->getOffset();
    }

    /** @return list<string> */
    private static function idsOf(EntityIndexingMessage $message): array
    {
        /** @var list<string>|string $data */
        $data = $message->getData();

        return is_array($data) ? $data : [$data];
    }

    /**
     * Variants are indexed with their root.
     *
     * @param list<string> $products
     * @return list<string>
     */
    private function rootsAmong(array $products): array
    {
        return array_values(array_intersect($products, $this->queries->roots($products)));
    }
}
