<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware\SafetyNet;

use Shopware\Core\Content\Category\DataAbstractionLayer\CategoryIndexer;
use Shopware\Core\Content\Product\DataAbstractionLayer\ProductIndexer;
use Shopware\Core\Content\Seo\SeoUrlUpdater;
use Symfony\Component\DependencyInjection\Compiler\CompilerPassInterface;
use Symfony\Component\DependencyInjection\ContainerBuilder;
use Symfony\Component\DependencyInjection\Definition;
use Symfony\Component\DependencyInjection\Reference;
use Symfony\Component\EventDispatcher\EventDispatcher;

/**
 * Gives the probe copies of Shopware's indexers whose events nobody hears. A rollback would not take the probe's
 * products out of Elasticsearch, or out of whatever a plugin feeds.
 */
final class MutedServices implements CompilerPassInterface
{
    private const DISPATCHER = 'event_dispatcher';

    private const ARGUMENTS = [
        '$productIndexer' => ProductIndexer::class,
        '$categoryIndexer' => CategoryIndexer::class,
        '$seoUrlUpdater' => SeoUrlUpdater::class,
    ];

    #[\Override]
    public function process(ContainerBuilder $container): void
    {
        foreach (self::ARGUMENTS as $name => $id) {
            $container->getDefinition(Probe::class)->setArgument($name, self::muted($container, $id));
        }
    }

    /** Its updaters are copied too if they dispatch. Repositories are not: a plugin's changes on load must show. */
    private static function muted(ContainerBuilder $container, string $id): Definition
    {
        $copy = (clone $container->findDefinition($id))->clearTags()->setDecoratedService(null);

        return $copy->setArguments(array_map(static fn(mixed $argument): mixed => match (true) {
            !$argument instanceof Reference => $argument,
            (string) $argument === self::DISPATCHER => new Definition(EventDispatcher::class),
            self::isDispatchingUpdater($container, (string) $argument) => self::muted($container, (string) $argument),
            default => $argument,
        }, $copy->getArguments()));
    }

    private static function isDispatchingUpdater(ContainerBuilder $container, string $id): bool
    {
        return (
            str_starts_with($id, 'Shopware\Core\Content\\')
            && in_array(self::DISPATCHER, Tampering::argumentsOf($container, $id), strict: true)
        );
    }
}
