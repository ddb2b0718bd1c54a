<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Shop;

use Fujin\Shuttle\Tests\Shop\Support\ShopTestCase;
use Fujin\Shuttle\Tests\Shop\Support\WorkGate;
use Fujin\Shuttle\Tests\Support\Result;

final class SafetyNetTest extends ShopTestCase
{
    public function test_a_shop_without_plugins_needs_no_fallback_and_keeps_nothing_of_the_probe(): void
    {
        $this->import([$this->product('A')]);
        $this->shop->console('cache:pool:clear', 'cache.app');
        $tables = 'product, category, product_keyword_dictionary, seo_url, messenger_messages';
        $before = $this->shop->sql->pairs("CHECKSUM TABLE {$tables}");

        $derived = $this->import([$this->product('A')])->get('derived');

        self::assertSame([], $derived['fallbacks']);
        self::assertContains('product.search-keyword', $derived['native']);
        self::assertSame($before, $this->shop->sql->pairs("CHECKSUM TABLE {$tables}"));
    }

    public function test_an_unusual_url_template_goes_to_shopware(): void
    {
        $this->import([$this->product('A')]);
        $where = "WHERE route_name = 'frontend.detail.page' AND sales_channel_id IS NULL";
        $former = $this->shop->sql->value("SELECT template FROM seo_url_template {$where}");
        $this->shop->sql->execute(
            "UPDATE seo_url_template SET template = ? {$where}",
            '{{ product.productNumber|reverse }}/{{ product.productNumber }}',
        );
        try {
            $result = $this->import([$this->product('B')]);
        } finally {
            $this->shop->sql->execute("UPDATE seo_url_template SET template = ? {$where}", $former);
        }

        self::assertSame(['product.seo-url'], array_keys($result->get('derived')['fallbacks']));
        self::assertSame([strrev($this->number('B')) . "/{$this->number('B')}"], $this->urlsOf('B'));
    }

    public function test_with_a_search_plugin_the_result_is_shopwares_and_the_report_says_why(): void
    {
        $this->withSearchPlugin(function (string $log): void {
            $result = $this->import([$this->product('A'), $this->product('B', ['name' => "Hose {$this->mark}"])]);

            $fallbacks = $result->get('derived')['fallbacks'];
            self::assertEqualsCanonicalizing(['product.search-keyword', 'product.seo-url'], array_keys($fallbacks));
            self::assertStringContainsString(
                'decorated by Example\Search\SynonymAnalyzer',
                $fallbacks['product.search-keyword'],
            );
            self::assertSame([$this->number('A')], $this->storefront->search('samovar'));
            self::assertStringStartsWith('Genuine-Kettle-A', $this->urlsOf('A')[0]);
            // Its listener has heard of both products, and of none of the probe's.
            self::assertEqualsCanonicalizing(
                array_keys($this->made->names('product')),
                array_unique(file($log, FILE_IGNORE_NEW_LINES)),
            );
            $this->assertShopwareWouldIndexTheSame();

            self::assertMatchesRegularExpression(
                "/^Left to Shopware's indexer: product.search-keyword, because .*SynonymAnalyzer$/m",
                $this->shop->console('fujin:shuttle:reindex'),
            );
        });
    }

    public function test_a_worker_shares_the_fallback_and_the_command_waits_for_it(): void
    {
        $this->withSearchPlugin(function (): void {
            $gate = new WorkGate($this->shop, 'derived_products');
            $run = $this->start(
                array_map(fn(int $n): array => $this->product("P{$n}"), range(1, end: 4)),
                '--batch-size=1',
            );
            $gate->awaitArrivals(1);
            $this->runs[] = $this->shop->start('messenger:consume', 'async', '--time-limit=60');
            $gate->awaitArrivals(2);
            $gate->open();

            (new Result($run))->expect(Result::CLEAN);

            self::assertSame([4, []], [count($this->storefront->search('samovar')), $this->pendingKinds()]);
        });
    }

    /** @param \Closure(string): void $test gets the file in which the plugin notes the ids that it hears of */
    private function withSearchPlugin(\Closure $test): void
    {
        $log = "{$this->shop->root}/var/log/indexed.log";
        $this->shop->withPlugin('ExampleSearch', 'tests/Shop/SearchPlugin', static function () use ($test, $log): void {
            file_put_contents($log, data: '');
            $test($log);
        });
        unlink($log);
    }

    /** @return list<int|string|null> */
    private function urlsOf(string $key): array
    {
        $sql = 'SELECT DISTINCT seo_path_info FROM seo_url WHERE foreign_key = UNHEX(?) AND is_canonical';

        return $this->shop->sql->column($sql, $this->productId($key));
    }
}
