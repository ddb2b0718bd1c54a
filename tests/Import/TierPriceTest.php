<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Import;

use Fujin\Shuttle\Tests\Support\ImportTestCase;
use Fujin\Shuttle\Tests\Support\StoredPrices;

final class TierPriceTest extends ImportTestCase
{
    protected function setUp(): void
    {
        parent::setUp();
        $this->shop->addRule('Trade');
        $this->shop->addRule('VIP');
    }

    public function test_a_tier_ends_where_the_next_begins(): void
    {
        $this->create('A', ['advanced_prices' => 'Trade:10:9|Trade:1:10|Trade:50:8|VIP:1-4:7|VIP:5:6']);

        self::assertSame(
            ['Trade:1-9' => 10.0, 'Trade:10-49' => 9.0, 'Trade:50-' => 8.0, 'VIP:1-4' => 7.0, 'VIP:5-' => 6.0],
            $this->tiers(),
        );
    }

    public function test_a_tier_takes_a_net_and_further_currencies(): void
    {
        $this->create('A', ['advanced_prices' => 'Trade:1:10:8|Trade:1:11.9:USD|Trade:1:80:60:DKK']);

        $prices = $this->product('A')->tiers()['Trade:1-'];
        self::assertSame([10.0, 8.0, false], $prices->amount());
        self::assertSame([11.9, 10.0, true], $prices->amount('USD'));
        self::assertSame([80.0, 60.0, false], $prices->amount('DKK'));
    }

    /**
     * @testWith ["advanced_prices"]
     *           ["advanced_prices_json"]
     */
    public function test_tiers_can_be_json(string $header): void
    {
        $json = '[{"rule":"Trade","from":1,"to":9,"price":10,"price_net":8,"list_price":11.9,"price.USD":11},
            {"rule":"Trade","from":10,"price":9}]';
        $this->create('A', [$header => $json]);

        self::assertSame(['Trade:1-9' => 10.0, 'Trade:10-' => 9.0], $this->tiers());
        $prices = $this->product('A')->tiers()['Trade:1-9'];
        self::assertSame([10.0, 8.0, false], $prices->amount());
        self::assertSame([11.9, 10.0, true], $prices->amount(part: 'listPrice'));
        self::assertSame(['EUR' => 10.0, 'USD' => 11.0], $prices->gross());
        $this->assertUnchangedBy([self::newProduct('A', [$header => $json])]);
    }

    /** @return iterable<string, array{string, string, array<string, float>}> */
    public static function changes(): iterable
    {
        $stored = ['Trade:1-9' => 10.0, 'Trade:10-' => 9.0, 'VIP:1-' => 7.0];

        yield 'a cell replaces the tiers of the rules it names' => [
            'Trade:1:5',
            'replace',
            ['Trade:1-' => 5.0, 'VIP:1-' => 7.0],
        ];
        yield 'none removes a rule' => ['Trade:none', 'replace', ['VIP:1-' => 7.0]];
        yield 'clear removes all' => ['__CLEAR__', 'replace', []];
        yield 'blank keeps all' => ['', 'replace', $stored];
        yield 'add keeps the other tiers' => ['Trade:1:5', 'add', ['Trade:1-9' => 5.0] + $stored];
        yield 'add ignores none' => ['Trade:none', 'add', $stored];
        yield 'add ignores clear' => ['__CLEAR__', 'add', $stored];
    }

    /**
     * @dataProvider changes
     * @param array<string, float> $tiers
     */
    public function test_a_cell_speaks_only_of_its_rules(string $cell, string $lists, array $tiers): void
    {
        $this->create('A', ['advanced_prices' => 'Trade:1:10|Trade:10:9|VIP:1:7']);
        $this->update('A', ['advanced_prices' => $cell], "--lists={$lists}");

        self::assertSame($tiers, $this->tiers());
    }

    public function test_a_changed_tier_keeps_its_id_and_its_other_currencies(): void
    {
        $this->create('A', ['advanced_prices' => 'Trade:1:10|Trade:1:80:DKK']);
        $ids = $this->sql->column('SELECT id FROM product_price');
        $this->update('A', ['advanced_prices' => 'Trade:1:12']);

        self::assertSame(['DKK' => 80.0, 'EUR' => 12.0], $this->product('A')->tiers()['Trade:1-']->gross());
        self::assertSame($ids, $this->sql->column('SELECT id FROM product_price'));
    }

    /**
     * @testWith ["Trade:2:10"]
     *           ["Trade:1-9:10|Trade:5:9"]
     *           ["Trade:1:10|Trade:1:9"]
     *           ["Trade:1:cheap"]
     *           ["Trade:1:10:XXX"]
     *           ["Trade:1:10:USD"]
     *           ["Trade"]
     *           ["[{\"rule\": \"Trade\""]
     */
    public function test_tiers_that_make_no_price_list_are_refused(string $cell): void
    {
        $this->assertRowRefused(self::newProduct('A', ['advanced_prices' => $cell]), 'row 2, advanced_prices: ');
    }

    /** @return array<string, mixed> */
    private function tiers(): array
    {
        return array_map(
            static fn(StoredPrices $prices): mixed => $prices->gross()['EUR'],
            $this->product('A')->tiers(),
        );
    }
}
