<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware;

use Fujin\Shuttle\Reindex\Families;
use Fujin\Shuttle\Reindex\PendingWork;
use Fujin\Shuttle\Reindex\ProductQueries;
use Fujin\Shuttle\Reindex\ProductUpdater;
use Fujin\Shuttle\Reindex\ReindexProgress;
use Fujin\Shuttle\Reindex\WorkKind;

/** The product messages of one hand-over: for which ids, with which updaters, in which order. */
final readonly class ProductIndexing
{
    /** A stop waits for the message in progress; but in 6.6 each message scans `product` and leaks a Twig parse tree. */
    private const IDS_A_FULL_MESSAGE = 250;

    private const IDS_A_LIGHT_MESSAGE = 500;

    /** Apart, because a family that was packed for its prices may still owe the rest. */
    private Families $fullFamilies;

    private Families $priceFamilies;

    /** @var list<ProductUpdater> */
    private array $streamUpdaters;

    public function __construct(
        private Indexers $indexers,
        private ProductQueries $queries,
        private PendingWork $pending,
        private ReindexProgress $progress,
    ) {
        $this->fullFamilies = new Families($queries);
        $this->priceFamilies = new Families($queries);
        $this->streamUpdaters = $queries->shopHasStreams() ? [ProductUpdater::Streams, ProductUpdater::IdArrays] : [];
    }

    /** @param list<string> $products */
    public function indexEverything(array $products): void
    {
        $updaters = ProductUpdater::allBut([ProductUpdater::Streams]);
        foreach ($this->fullFamilies->pack($this->queries->roots($products), self::IDS_A_FULL_MESSAGE) as $pack) {
            // The indexer invalidates the listings that a product is in afterwards, not those that it has left.
            $this->pending->record(WorkKind::CategoryListings, $this->queries->listingCategories($pack));
            $this->indexPack($pack, $updaters, self::IDS_A_FULL_MESSAGE);
        }
    }

    /** @param list<string> $products */
    public function indexPrices(array $products): void
    {
        $updaters = [ProductUpdater::Inheritance, ProductUpdater::Stock, ProductUpdater::CheapestPrice];
        foreach ($this->priceFamilies->pack($this->queries->roots($products), self::IDS_A_LIGHT_MESSAGE) as $pack) {
            $this->indexPack($pack, $updaters, self::IDS_A_LIGHT_MESSAGE);
        }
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
        $this->send([$ids], [ProductUpdater::Stock, ...$this->streamUpdaters]);
        $this->recordStreams($ids);
    }

    /**
     * @param list<string> $pack whole families, roots first
     * @param list<ProductUpdater> $updaters
     * @param positive-int $messageSize
     */
    private function indexPack(array $pack, array $updaters, int $messageSize): void
    {
        $this->recordStreams($pack);
        $messages = array_chunk($pack, $messageSize);
        // The root's cheapest price and category tree read the pointers of variants that come in later messages.
        $this->send(array_slice($messages, offset: 1), [ProductUpdater::Inheritance]);
        $this->send($messages, $updaters);
        // In one message, streams would filter on the former id arrays, and in 6.6 on the former prices and categories.
        if ($this->streamUpdaters !== []) {
            $this->send($messages, $this->streamUpdaters);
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
        if ($this->streamUpdaters !== []) {
            $this->pending->record(WorkKind::StreamListings, $this->queries->streams($products));
        }
    }

    /**
     * @param list<list<string>> $messages
     * @param list<ProductUpdater> $updaters
     */
    private function send(array $messages, array $updaters): void
    {
        foreach ($messages as $ids) {
            $this->progress->checkpoint();
            $this->indexers->indexProducts($ids, $updaters);
        }
    }
}
