<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware;

use Fujin\Shuttle\Reindex\PendingWork;
use Fujin\Shuttle\Reindex\ProductQueries;
use Fujin\Shuttle\Reindex\WorkKind;
use Shopware\Core\Framework\Adapter\Cache\CacheInvalidator;
use Shopware\Core\Framework\DataAbstractionLayer\Cache\EntityCacheKeyGenerator;
use Shopware\Core\Framework\Feature;
use Shopware\Core\System\SalesChannel\Context\CachedSalesChannelContextFactory;
use Symfony\Component\DependencyInjection\ParameterBag\ContainerBagInterface;

/** The cache tags that Shopware invalidates on a DAL write, and so no indexer reaches. */
final readonly class Caches
{
    public function __construct(
        private CacheInvalidator $invalidator,
        private ContainerBagInterface $parameters,
        private ProductQueries $queries,
        private DetailPages $detailPages,
    ) {}

    /** The kinds of pending work that owe nothing but cache tags. */
    public function settle(PendingWork $pending): void
    {
        $pending->settleMerged(WorkKind::ProductPages, $this->invalidateProductPages(...));
        $pending->settleMerged(WorkKind::CrossSold, $this->detailPages->invalidateCrossSellersOf(...));
        $pending->settleMerged(WorkKind::CategoryListings, $this->invalidateCategoryListings(...));
        $pending->settleMerged(WorkKind::StreamListings, $this->invalidateStreamListings(...));
    }

    /** No price can be calculated with a tax that the cached context lacks. */
    public function invalidateContexts(): void
    {
        $this->invalidator->invalidate([CachedSalesChannelContextFactory::ALL_TAG], force: true);
    }

    public function invalidateNavigation(): void
    {
        // 6.7's CachedDefaultCategoryLevelLoader goes first, or pages would be rebuilt from its stale entries.
        $this->invalidator->invalidate(['category_level_loader'], force: true);
        $this->invalidator->invalidate(['navigation'], force: true);
    }

    /** Only 6.6 caches it. */
    public function invalidateSearch(): void
    {
        $this->invalidator->invalidate(['product-search-route', 'product-suggest-route'], force: true);
    }

    /** The indexers do not force their tags, which would otherwise wait for a scheduled task. */
    public function applyDelayedInvalidations(): void
    {
        // Not unconditionally: 6.6 keeps delayed tags in Redis, which a shop without a delay need not have.
        if ($this->isDelayed()) {
            $this->invalidator->invalidateExpired();
        }
    }

    /**
     * Their own pages, and all that show them or filter by them.
     *
     * @param list<string> $products
     */
    private function invalidateProductPages(array $products): void
    {
        $families = $this->detailPages->invalidate($products);
        $this->detailPages->invalidateCrossSellersOf($families);
        $this->invalidateSearch();
        $this->invalidateCategoryListings($this->queries->listingCategories($families));
        $this->invalidateStreamListings($this->queries->streams($families));
    }

    /** @param list<string> $categories */
    private function invalidateCategoryListings(array $categories): void
    {
        $tags = [];
        foreach ($categories as $category) {
            // The tags of 6.6's CachedProductListingRoute and of 6.7's ProductListingRoute.
            array_push($tags, "product-listing-route-{$category}", "product-listing-{$category}");
        }
        $this->invalidator->invalidate($tags, force: true);
    }

    /** @param list<string> $streams */
    private function invalidateStreamListings(array $streams): void
    {
        $this->invalidator->invalidate(array_map(EntityCacheKeyGenerator::buildStreamTag(...), $streams), force: true);
        // 6.7 does not tag a category's listing with the stream that fills it.
        $this->invalidateCategoryListings($this->queries->categoriesFilledBy($streams));
        $this->detailPages->invalidateCrossSellersOfStreams($streams);
    }

    private function isDelayed(): bool
    {
        if ($this->parameters->has('shopware.cache.invalidation.delay_enabled')) {
            return $this->parameters->get('shopware.cache.invalidation.delay_enabled') !== false;
        }

        return (
            (int) $this->parameters->get('shopware.cache.invalidation.delay') > 0
            || Feature::has('cache_rework') && Feature::isActive('cache_rework')
        );
    }
}
