<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware\SafetyNet;

use Doctrine\DBAL\Connection;
use Fujin\Shuttle\Engine\Derived;
use Fujin\Shuttle\Engine\Report;
use Fujin\Shuttle\Engine\Workplace;
use Fujin\Shuttle\Native\Run;
use Fujin\Shuttle\Reindex\Part;
use Fujin\Shuttle\Reindex\ProbeCatalog;
use Fujin\Shuttle\Shopware\Indexers;
use Fujin\Shuttle\Shopware\IndexingMessages;
use Fujin\Shuttle\ShuttleException;
use Shopware\Core\Content\Seo\SeoUrlUpdater;
use Shopware\Core\Framework\DataAbstractionLayer\Indexing\EntityIndexer;

/** Has Shopware index a few awkward products, lets the engine compare, and rolls it all back. */
final readonly class Probe
{
    public const SEO_ROUTES = [
        'category.seo-url' => 'frontend.navigation.page',
        'product.seo-url' => 'frontend.detail.page',
    ];

    /** Nothing else builds on them, and a plugin's version of them may call out. */
    private const LEAVES = [Part::SearchKeywords, Part::SeoUrls, Part::CategorySeoUrls, Part::Teasers];

    /** MutedServices supplies the last three. */
    public function __construct(
        private Connection $connection,
        private Workplace $workplace,
        private Indexers $indexers,
        private EntityIndexer $productIndexer,
        private EntityIndexer $categoryIndexer,
        private SeoUrlUpdater $seoUrlUpdater,
    ) {}

    /**
     * @param array<string, mixed> $facts
     * @param array<string, string> $off reasons by part
     */
    public function run(array $facts, array $off): Derived
    {
        if ($this->connection->isTransactionActive()) {
            throw new ShuttleException('its rollback would undo the caller\'s open transaction');
        }
        $needless = array_filter(self::LEAVES, static fn(Part $part): bool => array_key_exists($part->value, $off));
        $parts = Part::allBut([Part::Streams, ...$needless]);
        $this->connection->beginTransaction();
        try {
            $ids = (new ProbeCatalog($this->connection))->insert();
            $this->index($ids->categories, $ids->products, $parts);
            $request = $this->workplace->request([
                'probe' => ['products' => $ids->products, 'categories' => $ids->categories],
                'derive' => [...$facts, 'off' => (object) $off],
            ]);

            return Report::fromJson(Run::start($request)->report())->derived;
        } finally {
            // An indexer that failed may have left its own level open.
            while ($this->connection->isTransactionActive()) {
                $this->connection->rollBack();
            }
        }
    }

    /**
     * @param list<string> $categories
     * @param list<string> $products
     * @param list<Part> $parts
     */
    private function index(array $categories, array $products, array $parts): void
    {
        $this->categoryIndexer->handle(IndexingMessages::categories($categories, $parts));
        $this->productIndexer->handle(IndexingMessages::products($products, $parts));
        if (Part::Teasers->isAmong($parts)) {
            $this->indexers->indexTeasers($products);
        }
        foreach (self::SEO_ROUTES as $name => $route) {
            $part = Part::from($name);
            if ($part->isAmong($parts)) {
                $this->seoUrlUpdater->update($route, $part === Part::SeoUrls ? $products : $categories);
            }
        }
    }
}
