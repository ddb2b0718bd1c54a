<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Reindex;

/** What a row of `fujin_pending_work` owes. */
enum WorkKind: string
{
    /** The kinds that go to an indexer. */
    public const INDEXED = [
        self::Categories,
        self::DerivedCategories,
        self::Rules,
        self::NewProducts,
        self::DerivedProducts,
        self::Products,
        self::ProductPrices,
        self::ProductStock,
    ];

    // Nothing is derived yet.
    case Categories = 'categories';
    case Rules = 'rules';
    case Products = 'products';
    case ProductPrices = 'product_prices';
    case ProductStock = 'product_stock';

    // Stored with `:` and the mask of the parts that the engine has left to Shopware.
    case DerivedCategories = 'derived_categories';
    case DerivedProducts = 'derived_products';

    // Created, and wholly derived.
    case NewProducts = 'new_products';

    case ProductAvailability = 'product_availability';
    case ProductPages = 'product_pages';
    case Taxes = 'taxes';

    // Products that changed, and that others may cross-sell.
    case CrossSold = 'cross_sold';

    // Recorded before an indexer or the engine overwrites the only trace of them.
    case CategoryListings = 'category_listings';
    case StreamListings = 'stream_listings';

    // Of media: to delete, to queue, and to make at once.
    case StaleThumbnails = 'stale_thumbnails';
    case QueuedThumbnails = 'queued_thumbnails';
    case Thumbnails = 'thumbnails';
}
