<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Shop;

use Fujin\Shuttle\Tests\Shop\Support\ShopTestCase;
use Fujin\Shuttle\Tests\Shop\Support\WorkGate;
use Fujin\Shuttle\Tests\Support\Csv;
use Fujin\Shuttle\Tests\Support\Result;
use Fujin\Shuttle\Tests\Support\Wait;

/** A run ends between its last batch and the end of its hand-over. */
final class InterruptionTest extends ShopTestCase
{
    /** A new category is handed over before any product. */
    private const BEFORE_THE_PRODUCTS = 'derived_categories';
    private const BEFORE_THE_LISTINGS = 'derived_products';

    /** @see https://github.com/shopware/shopware/issues/11666 */
    public function test_a_rerun_that_changes_nothing_clears_the_pages_that_a_killed_run_left_stale(): void
    {
        $rule = "Wholesale {$this->mark}";
        $never = [['type' => 'cartCartAmount', 'value' => ['operator' => '>', 'amount' => 1_000_000]]];
        $this->shop->upsert(['rule' => [['name' => $rule, 'priority' => 1, 'conditions' => $never]]]);
        $this->import([$this->product('A', ['price' => '731'])]);
        $id = $this->productId('A');
        $this->storefront->page("/detail/{$id}");
        // Rules are handed over before products too, and unlike a new category they clear no page.
        $rows = [$this->product('A', ['price' => '642', 'advanced_prices' => "{$rule}:1:9"])];
        $this->killAt('rules', $rows);
        self::assertMatchesRegularExpression('/731[.,]00/', $this->storefront->page("/detail/{$id}"));

        self::assertSame(['unchanged' => 1], $this->import($rows)->counts());

        self::assertMatchesRegularExpression('/642[.,]00/', $this->storefront->page("/detail/{$id}"));
        self::assertSame([], $this->pendingKinds());
    }

    public function test_a_run_of_another_file_clears_the_former_listing_that_a_killed_run_noted(): void
    {
        $garden = ['categories' => "Garden {$this->mark}"];
        $this->import([$this->product('A'), $this->product('B', $garden)]);
        $kitchen = $this->categoryId('Kitchen');
        $this->storefront->page("/navigation/{$kitchen}");
        $this->killAt(self::BEFORE_THE_LISTINGS, [$this->change('A', $garden)]);
        self::assertContains('category_listings', $this->pendingKinds());
        self::assertStringContainsString('Kettle A', $this->storefront->page("/navigation/{$kitchen}"));

        $this->importOtherFile();

        self::assertStringNotContainsString('Kettle A', $this->storefront->page("/navigation/{$kitchen}"));
        self::assertSame([], $this->pendingKinds());
    }

    /** @return iterable<string, array{int}> */
    public static function signals(): iterable
    {
        yield 'SIGTERM' => [SIGTERM];
        yield 'SIGQUIT, on which Symfony would exit with 0' => [SIGQUIT];
    }

    /** @dataProvider signals */
    public function test_a_signal_stops_the_reindexing_and_the_next_run_finishes_it(int $signal): void
    {
        $rows = array_map(fn(int $n): array => $this->product("P{$n}"), range(1, end: 30));
        $gate = new WorkGate($this->shop, self::BEFORE_THE_PRODUCTS);
        $run = $this->start($rows);
        $gate->awaitArrivals(1);
        $run->signal($signal);
        $gate->open();

        $stopped = (new Result($run))->expect(Result::FAILED);
        self::assertSame(['stopped', ['created' => 30]], [$stopped->get('status'), $stopped->counts()]);
        self::assertStringContainsString('while reindexing', $stopped->output);
        self::assertNotEmpty(preg_grep('/_products/', $this->pendingKinds()));

        $this->import($rows);
        self::assertSame(30, $this->storefront->api("product-listing/{$this->categoryId('Kitchen')}")['total']);
        self::assertSame([], $this->pendingKinds());
    }

    public function test_a_run_that_is_reindexing_refuses_its_double_and_keeps_its_work(): void
    {
        $rows = [$this->product('A')];
        $gate = new WorkGate($this->shop, self::BEFORE_THE_PRODUCTS);
        $run = $this->start($rows);
        $gate->awaitArrivals(1);

        (new Result($this->start($rows)))->expect(Result::ALREADY_RUNNING);
        // Were it to take over the first run's rows, it would wait at the gate.
        $this->importOtherFile();
        self::assertNotEmpty(preg_grep('/_products/', $this->pendingKinds()));

        $gate->open();
        (new Result($run))->expect(Result::CLEAN);
        self::assertSame([], $this->pendingKinds());
    }

    /** @param list<array<string, int|string>> $rows */
    private function killAt(string $kind, array $rows): void
    {
        $gate = new WorkGate($this->shop, $kind);
        $run = $this->start($rows);
        $gate->awaitArrivals(1);
        $run->signal(SIGKILL);
        Wait::until('the process ends', $run->isTerminated(...));
        $gate->open();
        $held = 'SELECT 1 FROM fujin_pending_work WHERE NOT IS_FREE_LOCK(owner)';
        Wait::until('the server frees its lock', fn(): bool => $this->shop->sql->value($held) === null);
    }

    private function importOtherFile(): void
    {
        $file = $this->folder->write('other.csv', Csv::write([$this->change('A', ['stock' => 5])]));
        $result = new Result($this->shop->start('fujin:shuttle:run', $file, '--json'));

        self::assertSame(['unchanged' => 1], $result->expect(Result::CLEAN)->counts());
    }
}
