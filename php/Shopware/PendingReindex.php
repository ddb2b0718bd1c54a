<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware;

use Fujin\Shuttle\Reindex\DependentPages;
use Fujin\Shuttle\Reindex\Part;
use Fujin\Shuttle\Reindex\PendingWork;
use Fujin\Shuttle\Reindex\ProductQueries;
use Fujin\Shuttle\Reindex\ReindexProgress;
use Fujin\Shuttle\Reindex\WorkKind;
use Fujin\Shuttle\Run\RunObserver;

/** Gives Shopware's indexers and listeners what the pending rows name. */
final readonly class PendingReindex
{
    /** What a change of prices or stock affects. */
    private const OFFER_PARTS = [Part::Inheritance, Part::Stock, Part::CheapestPrice];

    public function __construct(
        private Indexers $indexers,
        private ProductNews $news,
        private SharedIndexing $shared,
        private Caches $caches,
        private ProductQueries $queries,
        private DependentPages $dependents,
    ) {}

    public function run(PendingWork $pending, RunObserver $observer): void
    {
        $total = array_sum(array_column(array_merge(...array_map($pending->rows(...), WorkKind::INDEXED)), 'size'));
        if ($total > 0) {
            $this->index($pending, new ReindexProgress($observer, $total));
        }
        $pending->settleMerged(WorkKind::ProductAvailability, $this->news->tellAvailability(...));
        $this->caches->applyDelayedInvalidations();
    }

    private function index(PendingWork $pending, ReindexProgress $progress): void
    {
        $products = new ProductIndexing($this->indexers, $this->news, $this->queries, $pending, $progress);
        $settle = function (WorkKind $kind, \Closure $index, ?array $owed = null) use ($pending, $progress): void {
            $pending->settle($kind, function (array $ids, array $parts) use ($index, $owed, $progress): void {
                $progress->checkpoint();
                $index($ids, $owed ?? $parts);
                $this->caches->applyDelayedInvalidations();
                $progress->advance(count($ids));
            });
        };

        // First, since a product's category tree is built from the categories' paths.
        $settle(WorkKind::DerivedCategories, $this->indexCategories(...));
        $settle(WorkKind::Categories, $this->indexCategories(...), Part::derivable());
        // Products may have joined the new categories of a run that is still going, or that did not reindex.
        $pending->record(WorkKind::Categories, $this->queries->categoriesWithoutPath());
        $settle(WorkKind::Categories, $this->indexCategories(...), Part::derivable());
        $pending->record(WorkKind::ProductPages, $this->dependents->pricedBy($pending->ids(WorkKind::Rules)));
        $settle(WorkKind::Rules, $this->indexers->indexRules(...));
        $this->shared->settleDerivedProducts($pending, $progress);
        $settle(WorkKind::Products, $products->indexFamilies(...), Part::derivable());
        $settle(WorkKind::ProductPrices, $products->indexFamilies(...), self::OFFER_PARTS);
        $settle(WorkKind::ProductStock, $products->indexFamilies(...), self::OFFER_PARTS);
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
