<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware;

use Fujin\Shuttle\Reindex\Part;
use Fujin\Shuttle\Reindex\PendingWork;
use Fujin\Shuttle\Reindex\ProductQueries;
use Fujin\Shuttle\Reindex\ReindexProgress;
use Fujin\Shuttle\Reindex\WorkKind;
use Fujin\Shuttle\Run\RunObserver;

/** Gives Shopware's indexers and listeners what the pending rows name. */
final readonly class PendingReindex
{
    public function __construct(
        private Indexers $indexers,
        private SharedIndexing $shared,
        private Caches $caches,
        private ProductQueries $queries,
    ) {}

    public function run(PendingWork $pending, RunObserver $observer): void
    {
        $total = array_sum(array_map($pending->countIds(...), WorkKind::INDEXED));
        if ($total > 0) {
            $this->index($pending, new ReindexProgress($observer, $total));
        }
        $pending->settleMerged(WorkKind::ProductAvailability, $this->indexers->announceAvailability(...));
        $this->caches->applyDelayedInvalidations();
    }

    private function index(PendingWork $pending, ReindexProgress $progress): void
    {
        $products = new ProductIndexing($this->indexers, $this->queries, $pending, $progress);
        $settle = function (WorkKind $kind, \Closure $index) use ($pending, $progress): void {
            $pending->settle($kind, function (array $ids, array $parts) use ($index, $progress): void {
                $progress->checkpoint();
                $index($ids, $parts);
                $this->caches->applyDelayedInvalidations();
                $progress->advance(count($ids));
            });
        };

        // First, since a product's category tree is built from the categories' paths.
        $settle(WorkKind::DerivedCategories, $this->indexCategories(...));
        $settle(WorkKind::Categories, $this->indexWholeCategories(...));
        // Products may have joined the new categories of a run that is still going, or that did not reindex.
        $pending->record(WorkKind::Categories, $this->queries->categoriesWithoutPath());
        $settle(WorkKind::Categories, $this->indexWholeCategories(...));
        $settle(WorkKind::Rules, $this->indexers->indexRules(...));
        $this->shared->settleDerivedProducts($pending, $progress);
        $settle(WorkKind::Products, $products->indexEverything(...));
        $settle(WorkKind::ProductPrices, $products->indexPrices(...));
        $settle(WorkKind::ProductStock, $products->indexStock(...));
    }

    /** @param list<string> $ids */
    private function indexWholeCategories(array $ids): void
    {
        $this->indexCategories($ids, Part::cases());
    }

    /**
     * @param list<string> $ids
     * @param list<Part> $parts
     */
    private function indexCategories(array $ids, array $parts): void
    {
        $this->indexers->indexCategories($ids, $parts);
        $this->caches->invalidateNavigation();
    }
}
