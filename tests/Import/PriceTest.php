<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Import;

use Fujin\Shuttle\Tests\Support\Defaults;
use Fujin\Shuttle\Tests\Support\ImportTestCase;

final class PriceTest extends ImportTestCase
{
    public function test_a_price_has_the_form_that_the_dal_writes(): void
    {
        $this->create('A', ['price' => '119']);

        $entry = ['currencyId' => Defaults::EURO, 'gross' => 119.0, 'linked' => true, 'net' => 100.0];
        self::assertSame(['EUR' => $entry], $this->product('A')->prices()->entries);
    }

    /** @return iterable<string, array{string, string, list<float|bool>}> */
    public static function sides(): iterable
    {
        yield 'gross alone' => ['10', '', [10.0, 8.403_361_344_537_8, true]];
        yield 'net alone' => ['', '8.41', [10.007_9, 8.41, true]];
        yield 'both, within a cent of the tax' => ['10', '8.40', [10.0, 8.4, true]];
        yield 'both, apart' => ['10', '8', [10.0, 8.0, false]];
        yield 'free' => ['0', '', [0.0, 0.0, true]];
    }

    /**
     * @dataProvider sides
     * @param list<float|bool> $amount
     */
    public function test_every_kind_of_price_derives_its_missing_side(string $gross, string $net, array $amount): void
    {
        $cells = [];
        foreach (['price', 'list_price', 'regulation_price', 'purchase_price'] as $kind) {
            $cells += [$kind => $gross, "{$kind}_net" => $net, "{$kind}.USD" => $gross, "{$kind}_net.USD" => $net];
        }
        $this->create('A', $cells);

        $product = $this->product('A');
        foreach (['EUR', 'USD'] as $currency) {
            self::assertSame($amount, $product->prices()->amount($currency));
            self::assertSame($amount, $product->prices()->amount($currency, 'listPrice'));
            self::assertSame($amount, $product->prices()->amount($currency, 'regulationPrice'));
            self::assertSame($amount, $product->prices('purchase_prices')->amount($currency));
        }
        $this->assertUnchangedBy([self::newProduct('A', $cells)]);
    }

    /** @see https://github.com/shopware/shopware/issues/6976 */
    public function test_a_price_keeps_the_other_currencies(): void
    {
        $this->create('A', ['price' => '10', 'price.DKK' => '80']);
        $this->update('A', ['price' => '12']);
        self::assertSame(['DKK' => 80.0, 'EUR' => 12.0], $this->product('A')->prices()->gross());

        $this->update('A', ['price.USD' => '13']);
        self::assertSame(['DKK' => 80.0, 'EUR' => 12.0, 'USD' => 13.0], $this->product('A')->prices()->gross());
    }

    /** @see https://github.com/shopware/shopware/issues/10596 */
    public function test_price_and_list_price_survive_each_other_and_the_percentage_follows(): void
    {
        $this->create('A', ['price' => '10', 'list_price' => '15']);
        self::assertSame(['gross' => 33.33, 'net' => 33.33], $this->product('A')->prices()->percentage());

        $this->update('A', ['list_price' => '20']);
        self::assertSame(['gross' => 50.0, 'net' => 50.0], $this->product('A')->prices()->percentage());

        $this->update('A', ['price' => '8']);
        $prices = $this->product('A')->prices();
        self::assertSame([8.0, 20.0], [$prices->amount()[0], $prices->amount(part: 'listPrice')[0]]);
        self::assertSame(['gross' => 60.0, 'net' => 60.0], $prices->percentage());
    }

    public function test_clear_removes_one_kind_of_price_or_one_currency(): void
    {
        $extras = ['list_price' => '238', 'regulation_price' => '130', 'purchase_price' => '50', 'price.USD' => '140'];
        $this->create('A', ['price' => '119', 'price.DKK' => '800'] + $extras);
        $this->update('A', array_fill_keys(array_keys($extras), value: '__CLEAR__'));

        $prices = $this->product('A')->prices();
        self::assertSame(['DKK' => 800.0, 'EUR' => 119.0], $prices->gross());
        self::assertNull($prices->amount(part: 'listPrice'));
        self::assertNull($prices->amount(part: 'regulationPrice'));
        self::assertNull($prices->percentage());
        self::assertNull($this->product('A')->get('purchase_prices'));
    }

    public function test_a_blank_cell_keeps_the_stored_price(): void
    {
        $this->create('A', ['price' => '10', 'price_net' => '8', 'list_price' => '15', 'price.USD' => '11']);

        $this->assertUnchangedBy("product_number,price,price_net,list_price,price.USD,tax_rate\nA,,,,,\n");
    }

    public function test_the_default_currency_is_required(): void
    {
        $this->assertRowRefused(self::newProduct('A', ['price' => '', 'price.USD' => '10']), 'row 2', 'price');
    }

    public function test_a_list_price_needs_a_price_in_its_currency(): void
    {
        $this->assertRowRefused(self::newProduct('A', ['list_price.USD' => '10']), 'row 2', 'USD');
    }

    public function test_a_new_tax_recomputes_the_net_of_linked_prices_only(): void
    {
        $this->shop->addRule('Trade');
        $this->create('A', [
            'price' => '107',
            'list_price' => '214',
            'purchase_price' => '53.5',
            'price.USD' => '120',
            'price_net.USD' => '90',
            'advanced_prices' => 'Trade:1:10.7|Trade:5:9:5',
        ]);
        $this->update('A', ['tax_rate' => '7']);

        $product = $this->product('A');
        self::assertSame('Reduced rate', $product->tax());
        self::assertSame([107.0, 100.0, true], $product->prices()->amount());
        self::assertSame([214.0, 200.0, true], $product->prices()->amount(part: 'listPrice'));
        self::assertSame([53.5, 50.0, true], $product->prices('purchase_prices')->amount());
        self::assertSame([120.0, 90.0, false], $product->prices()->amount('USD'));
        self::assertSame([10.7, 10.0, true], $product->tiers()['Trade:1-4']->amount());
        self::assertSame([9.0, 5.0, false], $product->tiers()['Trade:5-']->amount());
    }

    public function test_a_price_without_a_tax_cell_uses_the_stored_tax(): void
    {
        $this->create('A', ['tax_rate' => '7']);
        $this->update('A', ['price' => '214']);

        self::assertSame([214.0, 200.0, true], $this->product('A')->prices()->amount());
    }

    /**
     * @testWith ["7", "Reduced rate"]
     *           ["7.00", "Reduced rate"]
     *           ["0", "Reduced rate 2"]
     *           ["Reduced rate", "Reduced rate"]
     */
    public function test_the_tax_column_takes_a_rate_or_a_name(string $cell, string $tax): void
    {
        $this->import("product_number,name,price,tax\nA,Oak,10,{$cell}\n");

        self::assertSame($tax, $this->product('A')->tax());
    }

    public function test_of_two_taxes_with_one_rate_the_stored_one_stays(): void
    {
        $this->create('A', ['tax_rate' => '7']);
        $this->shop->addTax('Books', 7);

        $this->assertUnchangedBy("product_number,tax_rate\nA,7\n");
        $this->assertRowRefused(self::newProduct('B', ['tax_rate' => '7']), 'row 2, tax_rate: ');
    }

    public function test_a_negative_price_gives_a_warning(): void
    {
        $this->create('A');

        self::assertStringContainsString(
            'is negative',
            $this->import([['product_number' => 'A', 'price' => '-1']])->onlyWarning(),
        );
    }
}
