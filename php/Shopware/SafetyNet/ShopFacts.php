<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware\SafetyNet;

use Cocur\Slugify\Slugify;
use Doctrine\DBAL\Connection;
use Shopware\Core\Content\Product\ProductDefinition;
use Shopware\Core\Defaults;
use Shopware\Core\Framework\Api\Context\SystemSource;
use Shopware\Core\Framework\Context;
use Shopware\Core\Framework\DataAbstractionLayer\Field\AssociationField;
use Shopware\Core\Framework\DataAbstractionLayer\Field\Flag\Inherited;
use Shopware\Core\Framework\DataAbstractionLayer\Field\ManyToManyIdField;
use Shopware\Core\Framework\DataAbstractionLayer\Search\CachedSearchConfigLoader;
use Shopware\Core\Framework\DataAbstractionLayer\Search\SearchConfigLoader;
use Symfony\Component\DependencyInjection\Attribute\Autowire;
use Symfony\Component\DependencyInjection\ParameterBag\ContainerBagInterface;

/** What the derivations depend on, and only Shopware's container knows. */
final readonly class ShopFacts
{
    public function __construct(
        private ContainerBagInterface $parameters,
        private ProductDefinition $products,
        #[Autowire(service: 'slugify')]
        private object $slugify,
        private Connection $connection,
        #[Autowire('@?' . SearchConfigLoader::class)]
        private ?object $searchConfig,
    ) {}

    /** @return array<string, mixed> keys of the `derive` part of the engine's request */
    public function toRequest(): array
    {
        $inherited = [];
        $idFields = [];
        foreach ($this->products->getFields() as $field) {
            if ($field instanceof AssociationField && $field->is(Inherited::class)) {
                $inherited[] = $field->getPropertyName();
            }
            if ($field instanceof ManyToManyIdField) {
                $idFields[] = $field->getStorageName();
            }
        }

        return [
            'inheritedAssociations' => $inherited,
            'idFields' => $idFields,
            'phpVersion' => PHP_VERSION_ID,
            'search' => [
                'enabled' => (bool) ($this->parameter('shopware.product.search_keyword.indexing') ?? true),
                'preservedChars' => $this->parameter('shopware.search.preserved_chars') ?? ['-', '_', '+', '.', '@'],
                'minimumLength' => (int) $this->parameter('shopware.dbal.token_minimum_length'),
                'filters' => (object) $this->searchFilters(),
            ],
            ...$this->slug(),
        ];
    }

    public function version(): string
    {
        return (string) $this->parameter('kernel.shopware_version');
    }

    /** Changes with Shopware's revision, and with the active plugins and their versions. */
    public function build(): string
    {
        return (string) $this->parameter('kernel.cache.hash');
    }

    public function feedsElasticsearch(): bool
    {
        return (bool) $this->parameter('elasticsearch.indexing_enabled');
    }

    /** @return array<string, string> reasons by part */
    public function foreignParts(): array
    {
        /** @var array<string, string> */
        return $this->parameters->get(ServiceAudit::PARAMETER);
    }

    /**
     * 6.7 caches one language's settings for all languages, so only its loader can say which ones apply.
     *
     * @return array<string, array{minimumLength: int, excludedTerms: mixed}> by language
     */
    private function searchFilters(): array
    {
        if (!$this->searchConfig instanceof CachedSearchConfigLoader) {
            return [];
        }
        /** @var array<string, ?string> $parents */
        $parents = $this->connection->fetchAllKeyValue('SELECT LOWER(HEX(id)), LOWER(HEX(parent_id)) FROM language ORDER BY id = UNHEX(?) DESC, id', [
            Defaults::LANGUAGE_SYSTEM,
        ]);
        $filters = [];
        foreach ($parents as $language => $parent) {
            $chain = array_values(array_filter([$language, $parent, Defaults::LANGUAGE_SYSTEM]));
            $config = $this->searchConfig->load(new Context(new SystemSource(), languageIdChain: $chain))[0];
            $filters[$language] = [
                'minimumLength' => $config['min_search_length'],
                'excludedTerms' => $config['excluded_terms'],
            ];
        }

        return $filters;
    }

    /** @return array<string, mixed> nothing for a plugin's service, which turns the URLs over to Shopware anyway */
    private function slug(): array
    {
        $read = fn(string $name): object => (object) (new \ReflectionProperty(
            Slugify::class,
            $name,
        ))->getValue($this->slugify);

        return (
            $this->slugify instanceof Slugify
                ? ['slug' => ['rules' => $read('rules'), 'options' => $read('options')]]
                : []
        );
    }

    /** @return array<array-key, mixed>|scalar|null */
    private function parameter(string $name): array|bool|float|int|string|null
    {
        /** @var array<array-key, mixed>|scalar|null */
        return $this->parameters->has($name) ? $this->parameters->get($name) : null;
    }
}
