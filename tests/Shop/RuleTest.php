<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Shop;

use Fujin\Shuttle\Tests\Shop\Support\ShopTestCase;
use Fujin\Shuttle\Tests\Support\Result;

final class RuleTest extends ShopTestCase
{
    public function test_a_tier_price_applies_in_the_cart_while_its_imported_rule_matches(): void
    {
        $this->import([$this->rule('Ours', [self::currency('=')])], '--type=rules');
        $this->import([$this->product('A', ['advanced_prices' => "Ours {$this->mark}:1:9|Ours {$this->mark}:3:7.5"])]);
        self::assertEquals(30, $this->priceOfFour());

        $this->import([$this->rule('Ours', [self::currency('!=')])], '--type=rules');

        self::assertEquals(40, $this->priceOfFour());
        self::assertSame([], $this->pendingKinds());
    }

    public function test_a_cached_page_loses_the_tiers_of_a_rule_that_no_longer_matches(): void
    {
        $this->import([$this->rule('Ours', [self::currency('=')])], '--type=rules');
        $this->import([$this->product('A', ['advanced_prices' => "Ours {$this->mark}:1:731"])]);
        $pages = ["/detail/{$this->productId('A')}", "/navigation/{$this->categoryId('Kitchen')}"];
        self::assertCount(2, preg_grep('/731[.,]00/', array_map($this->cached(...), $pages)));

        $this->import([$this->rule('Ours', [self::currency('!=')])], '--type=rules');

        self::assertSame([], array_keys(preg_grep('/731[.,]00/', array_map($this->storefront->page(...), $pages))));
    }

    public function test_a_condition_that_shopware_refuses_is_a_row_error(): void
    {
        $amount = static fn(array $value): array => ['type' => 'cartCartAmount', 'value' => $value];
        $good = $amount(['operator' => '>=', 'amount' => 100]);
        $bad = [
            'no such condition type' => [['type' => 'cartMoonPhase']],
            '"cartCartAmount": operator' => [$amount(['operator' => '~', 'amount' => 100])],
            '"cartCartAmount": amount' => [$amount(['operator' => '>=', 'amount' => 'much'])],
            '"colour" is not allowed' => [$amount(['operator' => '>=', 'amount' => 1, 'colour' => 'red'])],
            '"currency": currencyIds' => [
                $good,
                ['type' => 'currency', 'value' => ['operator' => '=', 'currencyIds' => ['EUR']]],
            ],
            'notContainer' => [['type' => 'notContainer', 'children' => [$good, $good]]],
            'children' => [[...$good, 'children' => [$good]]],
        ];
        $rows = array_map(fn(array $conditions): array => $this->rule(self::newId(), $conditions), array_values($bad));
        $rows[] = $this->rule('Good', [$good]);

        $result = new Result($this->start($rows, '--type=rules', "--error-file={$this->folder->path('errors.csv')}"));

        self::assertSame(['created' => 1, 'failed' => count($bad)], $result->expect(Result::BAD_ROWS)->counts());
        foreach (array_keys($bad) as $position => $fragment) {
            self::assertStringContainsString($fragment, $result->errors()[$position + 2]);
        }
        self::assertSame(["Good {$this->mark}"], array_values($this->made->names('rule')));
    }

    public function test_the_shops_own_rules_export_and_import_unchanged(): void
    {
        $file = $this->folder->path('rules.csv');
        $this->shop->console('fujin:shuttle:export', $file, '--type=rules');

        $result = new Result($this->shop->start('fujin:shuttle:run', $file, '--type=rules', '--json', '--dry-run'));

        self::assertSame(['unchanged' => $this->shop->sql->count('rule')], $result->expect(Result::CLEAN)->counts());
    }

    /**
     * @param list<array<string, mixed>> $conditions
     * @return array<string, int|string>
     */
    private function rule(string $name, array $conditions): array
    {
        return ['name' => "{$name} {$this->mark}", 'priority' => 5, 'conditions' => json_encode($conditions)];
    }

    /** @return array<string, mixed> */
    private static function currency(string $operator): array
    {
        return ['type' => 'currency', 'value' => ['operator' => $operator, 'currencyIds' => [self::DEFAULT_CURRENCY]]];
    }

    private function priceOfFour(): int|float
    {
        $cart = $this->storefront->api('checkout/cart/line-item', [
            'items' => [['type' => 'product', 'referencedId' => $this->productId('A'), 'quantity' => 4]],
        ]);
        $this->storefront->api('checkout/cart', method: 'DELETE');

        return $cart['lineItems'][0]['price']['totalPrice'];
    }
}
