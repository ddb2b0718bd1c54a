<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware;

use Fujin\Shuttle\Reindex\Families;
use Fujin\Shuttle\Reindex\Part;
use Fujin\Shuttle\Reindex\PendingWork;
use Fujin\Shuttle\Reindex\ProductQueries;
use Fujin\Shuttle\Reindex\ReindexProgress;
use Fujin\Shuttle\Reindex\WorkKind;

/** The product messages of one hand-over: for which ids, with which updaters, in which order. */
final class ProductIndexing
{
    /** A stop waits for the message in progress; but in 6.6 each message scans `product` and leaks a Twig parse tree. */
    private const IDS_A_FULL_MESSAGE = 250;

    private const IDS_A_LIGHT_MESSAGE = 500;

    /** @var array<string, Families> By parts, because a family that was packed for its prices may still owe the rest. */
    private array $families = [];

    private readonly bool $hasStreams;

    public function __construct(
        private readonly Indexers $indexers,
        private readonly ProductNews $news,
        private readonly ProductQueries $queries,
        private readonly PendingWork $pending,
        private readonly ReindexProgress $progress,
    ) {
        $this->hasStreams = $queries->shopHasStreams();
    }

    /** @param list<string> $products created and wholly derived by the engine */
    public function indexNew(array $products): void
    {
        // Recorded, so that a listing is cleared once, not for each batch.
        $this->recordListings($products);
        $this->finish($products, $this->news->tellNew(...));
    }

    /**
     * @param list<string> $products all that the engine has touched
     * @param list<Part> $parts those that it has left
     */
    public function indexDerived(array $products, array $parts): void
    {
        if ($parts !== []) {
            $this->indexFamilies($products, $parts);

            return;
        }
        $this->pending->record(WorkKind::CrossSold, $products);
        $this->finish($products, $this->news->tellChanged(...));
    }

    /**
     * @param list<string> $products
     * @param list<Part> $parts
     */
    public function indexFamilies(array $products, array $parts): void
    {
        $key = serialize($parts);
        $this->families[$key] ??= new Families($this->queries);
        foreach ($this->families[$key]->pack($this->queries->roots($products), self::IDS_A_FULL_MESSAGE) as $pack) {
            // The indexer invalidates the listings that a product is in afterwards, not those that it has left.
            if (Part::CategoryTree->isAmong($parts)) {
                $this->recordListings($pack);
            }
            $this->pending->record(WorkKind::CrossSold, $pack);
            $messages = array_chunk($pack, self::IDS_A_FULL_MESSAGE);
            // The root's cheapest price and category tree read the pointers of variants that come in later messages.
            if (Part::Inheritance->isAmong($parts)) {
                $this->send(array_slice($messages, offset: 1), [Part::Inheritance]);
            }
            $this->send($messages, $parts);
            // In one message, streams would filter on the former id arrays, and in 6.6 on the former prices and categories.
            if ($this->hasStreams) {
                $this->finish($pack, $this->news->tellChanged(...));
            }
        }
    }

    /**
     * What is left once the data is derived: streams, and the listeners.
     *
     * @param list<string> $products
     * @param \Closure(list<string>): void $tell
     */
    private function finish(array $products, \Closure $tell): void
    {
        foreach (array_chunk($products, self::IDS_A_LIGHT_MESSAGE) as $ids) {
            $this->progress->checkpoint();
            $this->recordStreams($ids);
            $this->news->canStandInForTheIndexer()
                ? $this->standIn($ids, $tell)
                : $this->indexers->indexProducts($ids, $this->hasStreams ? [Part::Streams, Part::IdArrays] : []);
            $this->recordStreams($ids);
        }
    }

    /**
     * @param list<string> $ids
     * @param \Closure(list<string>): void $tell
     */
    private function standIn(array $ids, \Closure $tell): void
    {
        if ($this->hasStreams) {
            $this->news->mapStreams($ids);
        }
        $tell($ids);
        $this->indexers->resetServices();
    }

    /** @param list<string> $products */
    private function recordListings(array $products): void
    {
        $this->pending->record(WorkKind::CategoryListings, $this->queries->listingCategories($products));
    }

    /**
     * Before mapping for the streams that the products leave, afterwards for those that they enter.
     *
     * @param list<string> $products
     */
    private function recordStreams(array $products): void
    {
        if ($this->hasStreams) {
            $this->pending->record(WorkKind::StreamListings, $this->queries->streams($products));
        }
    }

    /**
     * @param list<list<string>> $messages
     * @param list<Part> $parts
     */
    private function send(array $messages, array $parts): void
    {
        foreach ($messages as $ids) {
            $this->progress->checkpoint();
            $this->indexers->indexProducts($ids, $parts);
        }
    }
}
