<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware\SafetyNet;

use Fujin\Shuttle\Reindex\Part;
use Shopware\Core\Content\Category\DataAbstractionLayer as Category;
use Shopware\Core\Content\Category\Service\CategoryBreadcrumbBuilder;
use Shopware\Core\Content\Product\DataAbstractionLayer as Product;
use Shopware\Core\Content\Product\SearchKeyword\ProductSearchKeywordAnalyzer;
use Shopware\Core\Content\Product\Stock\StockStorage;
use Shopware\Core\Content\Seo;
use Shopware\Core\Framework\DataAbstractionLayer\Indexing;
use Shopware\Core\Framework\DataAbstractionLayer\Search\Term;
use Symfony\Component\DependencyInjection\Compiler\CompilerPassInterface;
use Symfony\Component\DependencyInjection\ContainerBuilder;

/** Finds the parts in whose services a plugin has a hand. It may act on only some products, which no probe would show. */
final class ServiceAudit implements CompilerPassInterface
{
    /** Reasons by part. */
    public const PARAMETER = 'fujin_shuttle.foreign_parts';

    // By name, since the storefront is optional, and the others are not in every release.
    private const SEO_LISTENER = 'Shopware\Storefront\Framework\Seo\SeoUrlRoute\SeoUrlUpdateListener';
    private const TEASER_BUILDER = 'Shopware\Core\Content\Product\DataAbstractionLayer\ProductDescriptionTeaserBuilder';

    private const SEO_SERVICES = [
        self::SEO_LISTENER,
        Seo\SeoUrlUpdater::class,
        Seo\SeoUrlGenerator::class,
        Seo\SeoUrlPersister::class,
        Seo\SeoUrlTwigFactory::class,
        'shopware.seo_url.twig',
        'slugify',
    ];

    #[\Override]
    public function process(ContainerBuilder $container): void
    {
        $tampering = new Tampering($container);
        // A foreign updater costs its own part, not all parts of the indexer that is given it.
        $updaters = array_merge(...array_map(self::servicesOf(...), Part::derivable()));
        $findings = static fn(string $id): array => [
            ...$tampering->replacements($id),
            ...$tampering->decorations($id),
            ...$tampering->foreignArguments($id, except: $updaters),
        ];

        $reasons = [];
        foreach (Part::derivable() as $part) {
            $indexer = $part->entity() === 'product' ? Product\ProductIndexer::class : Category\CategoryIndexer::class;
            $found = array_merge(...array_map($findings, [...self::servicesOf($part), $indexer]));
            $reasons[$part->value] = reset($found);
        }
        if (!$container->has(self::SEO_LISTENER)) {
            $reasons[Part::SeoUrls->value] = 'the shop has no storefront';
            $reasons[Part::CategorySeoUrls->value] = 'the shop has no storefront';
        }
        $container->setParameter(self::PARAMETER, array_filter($reasons));
    }

    /** @return list<string> */
    private static function servicesOf(Part $part): array
    {
        return match ($part) {
            Part::Inheritance => [Indexing\InheritanceUpdater::class],
            Part::Stock => [StockStorage::class],
            Part::VariantListing => [Product\VariantListingUpdater::class],
            Part::ChildCount, Part::CategoryChildCount => [Indexing\ChildCountUpdater::class],
            Part::IdArrays => [Indexing\ManyToManyIdFieldUpdater::class],
            Part::CategoryTree => [Product\ProductCategoryDenormalizer::class],
            Part::CheapestPrice => [Product\CheapestPriceUpdater::class, Product\CheapestPriceQuantitySelector::class],
            Part::Rating => [Product\RatingAverageUpdater::class],
            Part::SearchKeywords => [
                Product\SearchKeywordUpdater::class,
                ProductSearchKeywordAnalyzer::class,
                Term\Tokenizer::class,
                Term\Filter\TokenFilter::class,
                SearchFilters::LOADER,
            ],
            Part::States => [Product\StatesUpdater::class],
            Part::SeoUrls => self::SEO_SERVICES,
            Part::Teasers => [self::TEASER_BUILDER],
            Part::CategoryPaths => [Indexing\TreeUpdater::class],
            Part::Breadcrumbs => [Category\CategoryBreadcrumbUpdater::class],
            Part::CategorySeoUrls => [...self::SEO_SERVICES, CategoryBreadcrumbBuilder::class],
            Part::Streams => [],
        };
    }
}
