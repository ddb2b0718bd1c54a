<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware;

use Fujin\Shuttle\Reindex\PendingWork;
use Fujin\Shuttle\Reindex\ProductQueries;
use Fujin\Shuttle\Reindex\ReindexProgress;
use Fujin\Shuttle\Reindex\WorkKind;
use Fujin\Shuttle\Run\RunObserver;

/** `--reindex=auto`: indexes what the pending rows name. */
final readonly class PendingReindex
{
    public function __construct(
        private Indexers $indexers,
        private Caches $caches,
        private ProductQueries $queries,
    ) {}

    public function run(PendingWork $pending, RunObserver $observer): void
    {
        $total = array_sum(array_map($pending->countIds(...), WorkKind::INDEXED));
        if ($total === 0) {
            return;
        }
        $progress = new ReindexProgress($observer, $total);
        $products = new ProductIndexing($this->indexers, $this->queries, $pending, $progress);
        $settle = function (WorkKind $kind, \Closure $index) use ($pending, $progress): void {
            $pending->settle($kind, function (array $ids) use ($index, $progress): void {
                $progress->checkpoint();
                $index($ids);
                $this->caches->applyDelayedInvalidations();
                $progress->advance(count($ids));
            });
        };

        // First, since a product's category tree is built from the categories' paths.
        $settle(WorkKind::Categories, $this->indexCategories(...));
        // Products may have joined the new categories of a run that is still going, or that did not reindex.
        $pending->record(WorkKind::Categories, $this->queries->categoriesWithoutPath());
        $settle(WorkKind::Categories, $this->indexCategories(...));
        $settle(WorkKind::Rules, $this->indexers->indexRules(...));
        $settle(WorkKind::Products, $products->indexEverything(...));
        $settle(WorkKind::ProductPrices, $products->indexPrices(...));
        $settle(WorkKind::ProductStock, $products->indexStock(...));
    }

    /** @param list<string> $ids */
    private function indexCategories(array $ids): void
    {
        $this->indexers->indexCategories($ids);
        $this->caches->invalidateNavigation();
    }
}
