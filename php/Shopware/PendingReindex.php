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
        foreach (WorkKind::INDEXED as $kind) {
            $pending->settle($kind, function (array $ids) use ($kind, $products, $progress): void {
                $progress->checkpoint();
                $this->index($kind, $ids, $products);
                $this->caches->applyDelayedInvalidations();
                $progress->advance(count($ids));
            });
        }
    }

    /** @param list<string> $ids */
    private function index(WorkKind $kind, array $ids, ProductIndexing $products): void
    {
        match ($kind) {
            WorkKind::Categories => $this->indexCategories($ids),
            WorkKind::Rules => $this->indexers->indexRules($ids),
            WorkKind::ProductPrices => $products->indexPrices($ids),
            WorkKind::ProductStock => $products->indexStock($ids),
            default => $products->indexEverything($ids),
        };
    }

    /** @param list<string> $ids */
    private function indexCategories(array $ids): void
    {
        $this->indexers->indexCategories($ids);
        $this->caches->invalidateNavigation();
    }
}
