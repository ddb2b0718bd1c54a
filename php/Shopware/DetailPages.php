<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware;

use Fujin\Shuttle\Reindex\DependentPages;
use Fujin\Shuttle\Reindex\ProductQueries;
use Shopware\Core\Framework\Adapter\Cache\CacheInvalidator;
use Shopware\Core\Framework\DataAbstractionLayer\Cache\EntityCacheKeyGenerator;

/** The cached pages of single products. */
final readonly class DetailPages
{
    /** Only 6.6 has it. */
    private const CACHED_ROUTE = 'Shopware\Core\Content\Product\SalesChannel\Detail\CachedProductDetailRoute';

    private const IDS_A_QUERY = 500;

    public function __construct(
        private CacheInvalidator $invalidator,
        private ProductQueries $queries,
        private DependentPages $dependents,
    ) {}

    /**
     * Whole families, since variants inherit what changed.
     *
     * @param list<string> $products
     * @return list<string> their families
     */
    public function invalidate(array $products): array
    {
        $roots = $this->queries->roots($products);
        $families = [...$roots, ...$this->queries->variants($roots)];
        $tags = array_map(EntityCacheKeyGenerator::buildProductTag(...), $families);
        // 6.6's cached route. Its cross-selling route also has the product's tag.
        if (class_exists(self::CACHED_ROUTE)) {
            $tags = [...$tags, ...array_map(static fn(string $root): string => "product-detail-route-{$root}", $roots)];
        }
        $this->invalidator->invalidate($tags, force: true);

        return $families;
    }

    /** @param list<string> $products */
    public function invalidateCrossSellersOf(array $products): void
    {
        array_map($this->invalidate(...), array_chunk($this->dependents->crossSelling($products), self::IDS_A_QUERY));
    }

    /** @param list<string> $streams */
    public function invalidateCrossSellersOfStreams(array $streams): void
    {
        array_map(
            $this->invalidate(...),
            array_chunk($this->dependents->crossSellingStreams($streams), self::IDS_A_QUERY),
        );
    }
}
