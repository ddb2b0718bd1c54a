<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware\SafetyNet;

use Shopware\Core\Content\Product\ProductDefinition;
use Shopware\Core\Framework\DataAbstractionLayer\Field\AssociationField;
use Shopware\Core\Framework\DataAbstractionLayer\Field\Flag\Inherited;
use Shopware\Core\Framework\DataAbstractionLayer\Field\ManyToManyIdField;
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
        private SearchFilters $searchFilters,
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
                'filters' => (object) $this->searchFilters->byLanguage(),
            ],
            ...$this->slug(),
        ];
    }

    public function version(): string
    {
        /** @var string */
        return $this->parameters->get('kernel.shopware_version');
    }

    /** Changes with Shopware's revision, and with the active plugins and their versions. */
    public function build(): string
    {
        /** @var string */
        return $this->parameters->get('kernel.cache.hash');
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

    /** @return array<string, mixed> nothing for a plugin's service, which turns the URLs over to Shopware anyway */
    private function slug(): array
    {
        if (Origin::isForeign($this->slugify::class)) {
            return [];
        }
        $read = fn(string $name): object => (object) (new \ReflectionProperty(
            $this->slugify,
            $name,
        ))->getValue($this->slugify);

        return ['slug' => ['rules' => $read('rules'), 'options' => $read('options')]];
    }

    /** @return array<array-key, mixed>|scalar|null */
    private function parameter(string $name): array|bool|float|int|string|null
    {
        /** @var array<array-key, mixed>|scalar|null */
        return $this->parameters->has($name) ? $this->parameters->get($name) : null;
    }
}
