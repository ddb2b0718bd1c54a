<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware;

use Fujin\Shuttle\Reindex\Part;
use Shopware\Core\Content\Category\DataAbstractionLayer\CategoryIndexingMessage;
use Shopware\Core\Content\Product\DataAbstractionLayer\ProductIndexingMessage;

/** Messages that run only the given parts. */
final class IndexingMessages
{
    /**
     * @param list<string> $ids
     * @param list<Part> $parts
     */
    public static function categories(array $ids, array $parts): CategoryIndexingMessage
    {
        // The flag means "these ids only". Without it, one new child of the root has the whole tree indexed.
        $message = new CategoryIndexingMessage($ids, isFullIndexing: true);
        $message->addSkip(...Part::skipListFor($parts));

        return $message;
    }

    /**
     * @param list<string> $ids
     * @param list<Part> $parts
     */
    public static function products(array $ids, array $parts): ProductIndexingMessage
    {
        $message = new ProductIndexingMessage($ids);
        $message->addSkip(...Part::skipListFor($parts));

        return $message;
    }
}
