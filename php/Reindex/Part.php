<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Reindex;

/** The parts of Shopware's product and category indexers, by the names under which a message skips them. */
enum Part: string
{
    // In the order of their bits in the engine's masks.
    case Inheritance = 'product.inheritance';
    case Stock = 'product.stock';
    case VariantListing = 'product.variant-listing';
    case ChildCount = 'product.child-count';
    case IdArrays = 'product.many-to-many-id-field';
    case CategoryTree = 'product.category-denormalizer';
    case CheapestPrice = 'product.cheapest-price';
    case Rating = 'product.rating-average';
    case SearchKeywords = 'product.search-keyword';
    case States = 'product.states';
    case SeoUrls = 'product.seo-url';
    case Teasers = 'product.description-teaser';
    case CategoryChildCount = 'category.child-count';
    case CategoryPaths = 'category.tree';
    case Breadcrumbs = 'category.breadcrumb';
    case CategorySeoUrls = 'category.seo-url';

    // The engine never derives it, so it has no bit.
    case Streams = 'product.stream';

    /** @return list<self> */
    public static function derivable(): array
    {
        return self::allBut([self::Streams]);
    }

    /** @return list<self> */
    public static function inMask(int $mask): array
    {
        return array_values(array_filter(
            self::derivable(),
            static fn(int $bit): bool => (($mask >> $bit) & 1) === 1,
            ARRAY_FILTER_USE_KEY,
        ));
    }

    /**
     * @param list<self> $parts
     * @return list<self>
     */
    public static function allBut(array $parts): array
    {
        return array_values(array_filter(self::cases(), static fn(self $part): bool => !$part->isAmong($parts)));
    }

    /**
     * @param list<self> $parts
     * @return list<string> what a message must skip to run only these
     */
    public static function skipListFor(array $parts): array
    {
        return array_map(static fn(self $part): string => $part->value, self::allBut($parts));
    }

    /** @param list<self> $parts */
    public function isAmong(array $parts): bool
    {
        return in_array($this, $parts, strict: true);
    }

    /** `product` or `category`. */
    public function entity(): string
    {
        return explode('.', $this->value)[0];
    }
}
