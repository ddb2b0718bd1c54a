<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Reindex;

/** The parts of Shopware's product indexer, by the names under which a message skips them. */
enum ProductUpdater: string
{
    case Inheritance = 'product.inheritance';
    case Stock = 'product.stock';
    case VariantListing = 'product.variant-listing';
    case ChildCount = 'product.child-count';
    case Streams = 'product.stream';
    case IdArrays = 'product.many-to-many-id-field';
    case CategoryTree = 'product.category-denormalizer';
    case CheapestPrice = 'product.cheapest-price';
    case Rating = 'product.rating-average';
    case SearchKeywords = 'product.search-keyword';
    case States = 'product.states';
    case SeoUrls = 'product.seo-url';

    /**
     * @param list<self> $updaters
     * @return list<self>
     */
    public static function allBut(array $updaters): array
    {
        return array_values(array_filter(
            self::cases(),
            static fn(self $updater): bool => !in_array($updater, $updaters, strict: true),
        ));
    }
}
