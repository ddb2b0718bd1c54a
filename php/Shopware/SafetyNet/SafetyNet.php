<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware\SafetyNet;

use Doctrine\DBAL\Connection;
use Fujin\Shuttle\Reindex\Part;
use Fujin\Shuttle\Run\FailureReason;
use Psr\Cache\CacheItemPoolInterface;
use Shopware\Core\Content\Product\Events\ProductStatesBeforeChangeEvent;
use Shopware\Core\Content\Product\Events\ProductStatesChangedEvent;
use Shopware\Core\Content\Seo\Event\SeoUrlUpdateEvent;
use Shopware\Core\Content\Seo\SeoUrlRoute\SeoUrlRouteRegistry;
use Shopware\Core\Framework\Feature;
use Symfony\Component\EventDispatcher\EventDispatcherInterface;

/**
 * Lets the engine derive a part only while it is known to agree with this shop: by version, by container, by probe.
 *
 * @psalm-type Verdict = array{off: array<string, string>, editions: array<string, string>}
 */
final readonly class SafetyNet
{
    private const KNOWN_VERSIONS = '/^v?6\.[67]\./';

    /** The engine does not fire these, so whoever listens needs Shopware's updater. */
    private const UPDATER_EVENTS = [
        SeoUrlUpdateEvent::class => [Part::SeoUrls, Part::CategorySeoUrls],
        ProductStatesBeforeChangeEvent::class => [Part::States],
        ProductStatesChangedEvent::class => [Part::States],
    ];

    /** A change in one of them calls for a new probe. */
    private const SETTINGS_TABLES = [
        'currency',
        'language',
        'product_search_config',
        'product_search_config_field',
        'sales_channel',
        'sales_channel_domain',
        'sales_channel_language',
        'seo_url_template',
    ];

    /** For what the key cannot see, such as a patch to Shopware's files. */
    private const VERDICT_SECONDS = 86_400;

    public function __construct(
        private Connection $connection,
        private ShopFacts $facts,
        private Probe $probe,
        private SeoUrlRouteRegistry $routes,
        private EventDispatcherInterface $dispatcher,
        private CacheItemPoolInterface $cache,
    ) {}

    /** @return array<string, mixed> the `derive` part of the engine's request */
    public function derivation(): array
    {
        if (preg_match(self::KNOWN_VERSIONS, $this->facts->version()) !== 1) {
            return ['off' => self::everything("the engine does not know Shopware {$this->facts->version()}")];
        }
        $off = $this->facts->foreignParts() + $this->runtimeFindings();
        try {
            $facts = $this->facts->toRequest();
            $verdict = $this->verdict($facts, $off);
        } catch (\Throwable $failure) {
            return ['off' => $off + self::everything('the probe failed: ' . FailureReason::of($failure))];
        }

        return [...$facts, 'off' => (object) ($off + $verdict['off']), 'editions' => (object) $verdict['editions']];
    }

    /** @return array<string, string> reasons by part */
    private function runtimeFindings(): array
    {
        $off = [];
        foreach (self::UPDATER_EVENTS as $event => $parts) {
            foreach ($this->dispatcher->hasListeners((string) $event) ? $parts : [] as $part) {
                $off[$part->value] = "a plugin listens to {$event}";
            }
        }
        foreach (Probe::SEO_ROUTES as $part => $name) {
            $route = $this->routes->findByRouteName($name);
            if ($route !== null && Origin::isForeign($route::class)) {
                $off[$part] = "the route {$name} is served by " . $route::class;
            }
        }
        if ($this->facts->feedsElasticsearch()) {
            $off[Part::SearchKeywords->value] = 'Elasticsearch decides whether keywords are stored';
        }

        return $off;
    }

    /**
     * @param array<string, mixed> $facts
     * @param array<string, string> $off
     * @return Verdict
     */
    private function verdict(array $facts, array $off): array
    {
        $settings = array_map(fn(string $table): array => $this->connection->fetchAllNumeric(
            "SELECT * FROM `{$table}` ORDER BY 1, 2",
        ), self::SETTINGS_TABLES);
        $key = [$this->facts->build(), phpversion('fujin_shuttle'), Feature::getAll(), $settings, $facts, $off];
        $item = $this->cache->getItem('fujin-shuttle-probe-' . hash('xxh128', serialize($key)));
        if (!$item->isHit()) {
            $probed = $this->probe->run($facts, $off);
            $item->set(['off' => $probed->fallbacks, 'editions' => $probed->editions]);
            $this->cache->save($item->expiresAfter(self::VERDICT_SECONDS));
        }

        /** @var Verdict */
        return $item->get();
    }

    /** @return array<string, string> */
    private static function everything(string $reason): array
    {
        return array_fill_keys(array_map(static fn(Part $part): string => $part->value, Part::derivable()), $reason);
    }
}
