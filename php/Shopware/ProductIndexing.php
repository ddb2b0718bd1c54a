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

    /** @var list<Part> */
    private readonly array $streamParts;

    public function __construct(
        private readonly Indexers $indexers,
        private readonly ProductQueries $queries,
        private readonly PendingWork $pending,
        private readonly ReindexProgress $progress,
    ) {
        $this->streamParts = $queries->shopHasStreams() ? [Part::Streams, Part::IdArrays] : [];
    }

    /**
     * @param list<string> $products all that the engine has touched
     * @param list<Part> $parts those that it has left
     */
    public function indexDerived(array $products, array $parts): void
    {
        $parts === []
            ? $this->indexPack($products, [], self::IDS_A_LIGHT_MESSAGE)
            : $this->indexFamilies($products, $parts, self::IDS_A_FULL_MESSAGE);
    }

    /** @param list<string> $products */
    public function indexEverything(array $products): void
    {
        $this->indexFamilies($products, Part::derivable(), self::IDS_A_FULL_MESSAGE);
    }

    /** @param list<string> $products */
    public function indexPrices(array $products): void
    {
        $this->indexFamilies(
            $products,
            [Part::Inheritance, Part::Stock, Part::CheapestPrice],
            self::IDS_A_LIGHT_MESSAGE,
        );
    }

    /**
     * Stock is not inherited, so siblings are left out. The parents are there for their cached pages.
     *
     * @param list<string> $products
     */
    public function indexStock(array $products): void
    {
        $ids = array_values(array_unique([...$products, ...$this->queries->roots($products)]));
        $this->recordStreams($ids);
        $this->send([$ids], [Part::Stock, ...$this->streamParts]);
        $this->recordStreams($ids);
    }

    /**
     * @param list<string> $products
     * @param list<Part> $parts
     * @param positive-int $messageSize
     */
    private function indexFamilies(array $products, array $parts, int $messageSize): void
    {
        $key = serialize($parts);
        $this->families[$key] ??= new Families($this->queries);
        foreach ($this->families[$key]->pack($this->queries->roots($products), $messageSize) as $pack) {
            if (Part::CategoryTree->isAmong($parts)) {
                // The indexer invalidates the listings that a product is in afterwards, not those that it has left.
                $this->pending->record(WorkKind::CategoryListings, $this->queries->listingCategories($pack));
            }
            $this->indexPack($pack, $parts, $messageSize);
        }
    }

    /**
     * @param list<string> $pack whole families, roots first, unless there are no parts
     * @param list<Part> $parts
     * @param positive-int $messageSize
     */
    private function indexPack(array $pack, array $parts, int $messageSize): void
    {
        $this->recordStreams($pack);
        $messages = array_chunk($pack, $messageSize);
        // The root's cheapest price and category tree read the pointers of variants that come in later messages.
        if (Part::Inheritance->isAmong($parts)) {
            $this->send(array_slice($messages, offset: 1), [Part::Inheritance]);
        }
        if ($parts !== [] || $this->streamParts === []) {
            $this->send($messages, $parts);
        }
        // In one message, streams would filter on the former id arrays, and in 6.6 on the former prices and categories.
        if ($this->streamParts !== []) {
            $this->send($messages, $this->streamParts);
            $this->recordStreams($pack);
        }
    }

    /**
     * Before indexing for the streams that the products leave, afterwards for those that they enter.
     *
     * @param list<string> $products
     */
    private function recordStreams(array $products): void
    {
        if ($this->streamParts !== []) {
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
