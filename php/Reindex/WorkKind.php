<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Reindex;

/** What a row of `fujin_pending_work` owes. */
enum WorkKind: string
{
    /** The kinds that go to an indexer. */
    public const INDEXED = [self::Categories, self::Rules, self::Products, self::ProductPrices, self::ProductStock];

    case Categories = 'categories';
    case Rules = 'rules';
    case Products = 'products';
    case ProductPrices = 'product_prices';
    case ProductStock = 'product_stock';
    case ProductPages = 'product_pages';

    // The hand-over records these two itself, before an indexer overwrites the only trace of them.
    case CategoryListings = 'category_listings';
    case StreamListings = 'stream_listings';
}
