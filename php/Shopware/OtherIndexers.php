<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware;

use Fujin\Shuttle\Reindex\ReindexProgress;
use Fujin\Shuttle\Run\RunObserver;
use Shopware\Core\Framework\DataAbstractionLayer\Event\RefreshIndexEvent;
use Shopware\Core\Framework\DataAbstractionLayer\Indexing\EntityIndexer;
use Shopware\Core\Framework\DataAbstractionLayer\Indexing\EntityIndexingMessage;
use Shopware\Core\Framework\DataAbstractionLayer\Indexing\PostUpdateIndexer;
use Symfony\Contracts\EventDispatcher\EventDispatcherInterface;

/** The rest of `--reindex=full`: what `dal:refresh:index` does beyond products and categories, but stoppable. */
final readonly class OtherIndexers
{
    /** @param iterable<EntityIndexer> $entityIndexers */
    public function __construct(
        private iterable $entityIndexers,
        private Indexers $indexers,
        private Caches $caches,
        private EventDispatcherInterface $dispatcher,
    ) {}

    public function run(RunObserver $observer): void
    {
        $others = array_filter(
            iterator_to_array($this->entityIndexers, preserve_keys: false),
            // A PostUpdateIndexer is for the one run after an update of Shopware.
            static fn(EntityIndexer $indexer): bool => !$indexer instanceof PostUpdateIndexer
            && !in_array($indexer->getName(), [Indexers::PRODUCTS, Indexers::CATEGORIES], strict: true),
        );
        $totals = array_map(static fn(EntityIndexer $indexer): int => $indexer->getTotal(), $others);
        $progress = new ReindexProgress($observer, array_sum($totals));
        foreach ($others as $indexer) {
            foreach (self::messagesOf($indexer) as $message) {
                $progress->checkpoint();
                $this->indexers->handle($indexer->getName(), $message);
                $this->caches->applyDelayedInvalidations();
                $progress->advance(self::sizeOf($message));
            }
        }
    }

    /** Elasticsearch rebuilds its indices on this, so it comes last. */
    public function announceEnd(): void
    {
        $this->dispatcher->dispatch(new RefreshIndexEvent(noQueue: true));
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

    private static function sizeOf(EntityIndexingMessage $message): int
    {
        /** @var list<string>|string $data */
        $data = $message->getData();

        return is_array($data) ? count($data) : 1;
    }

    /** @return ?array{offset: int} */
    private static function offsetOf(EntityIndexingMessage $message): ?array
    {
        /** @var ?array{offset: int} */
        return $message->getOffset();
    }
}
