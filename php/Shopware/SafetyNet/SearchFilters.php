<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware\SafetyNet;

use Doctrine\DBAL\Connection;
use Shopware\Core\Defaults;
use Shopware\Core\Framework\Api\Context\SystemSource;
use Shopware\Core\Framework\Context;
use Symfony\Component\DependencyInjection\Attribute\Autowire;

/** 6.7 caches one language's search settings for all languages, so only its loader can say which ones apply. */
final readonly class SearchFilters
{
    // By name, since 6.6 lacks them.
    public const LOADER = 'Shopware\Core\Framework\DataAbstractionLayer\Search\SearchConfigLoader';
    private const CACHING_LOADER = 'Shopware\Core\Framework\DataAbstractionLayer\Search\CachedSearchConfigLoader';

    public function __construct(
        private Connection $connection,
        #[Autowire('@?' . self::LOADER)]
        private ?object $loader,
    ) {}

    /** @return array<string, array{minimumLength: int, excludedTerms: mixed}> none where the stored settings apply */
    public function byLanguage(): array
    {
        if ($this->loader === null || !class_exists(self::CACHING_LOADER)) {
            return [];
        }
        /** @var \Closure(Context): non-empty-list<array{min_search_length: int, excluded_terms: mixed}> $load */
        $load = (new \ReflectionMethod($this->loader, 'load'))->getClosure($this->loader);
        /** @var array<string, ?string> $parents */
        $parents = $this->connection->fetchAllKeyValue('SELECT LOWER(HEX(id)), LOWER(HEX(parent_id)) FROM language ORDER BY id = UNHEX(?) DESC, id', [
            Defaults::LANGUAGE_SYSTEM,
        ]);
        $filters = [];
        foreach ($parents as $language => $parent) {
            $chain = [$language, $parent ?? Defaults::LANGUAGE_SYSTEM, Defaults::LANGUAGE_SYSTEM];
            $config = $load(new Context(new SystemSource(), languageIdChain: $chain))[0];
            $filters[$language] = [
                'minimumLength' => $config['min_search_length'],
                'excludedTerms' => $config['excluded_terms'],
            ];
        }

        return $filters;
    }
}
