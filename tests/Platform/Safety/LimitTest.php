<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Platform\Safety;

use Fujin\Shuttle\Tests\Support\ImportTestCase;
use Fujin\Shuttle\Tests\Support\Result;

/** The limits that end a run before its first write. */
final class LimitTest extends ImportTestCase
{
    private const FROM_ONE = '--limits-from=1';

    public function test_more_than_a_fifth_of_a_hundred_products_stops_a_run_unless_it_is_forced(): void
    {
        $this->import(self::catalog(100), '--reindex=none');
        $harming = static fn(int $count, array $cells): array => [
            ...array_slice(self::catalog(100, ['active' => 1]), offset: $count),
            ...self::catalog($count, ['active' => 1, ...$cells]),
            self::newProduct('NEW', ['categories' => 'Sale']),
        ];
        foreach ([['price' => '5'], ['price' => '0'], ['price' => '100'], ['active' => '0']] as $cells) {
            $limit = array_key_exists('price', $cells) ? 'maxPriceJumps' : 'maxDeactivated';
            self::assertSame([$limit => [21, 100]], $this->stopped($harming(21, $cells), '--batch-size=7'));
        }

        $fewer = self::catalog(99, ['price' => '1']);
        foreach ([$harming(20, ['price' => '5']), $harming(100, ['price' => '5.01']), $fewer] as $harmless) {
            self::assertSame([], $this->import($harmless, '--dry-run')->get('limits'));
        }
        $file = $harming(21, ['price' => '5']);
        self::assertSame(['maxPriceJumps' => [21, 100]], self::limits($this->import($file, '--dry-run')));
        self::assertSame(
            ['created' => 1, 'updated' => 21, 'unchanged' => 79],
            $this->import($file, '--force')->counts(),
        );
    }

    public function test_each_price_that_customers_pay_counts_and_no_other(): void
    {
        $this->import([['name' => 'Trade', 'conditions' => '[]']], '--type=rules');
        $this->create('A', [
            'price.USD' => '12',
            'list_price' => '20',
            'purchase_price' => '5',
            'advanced_prices' => 'Trade:1:9',
        ]);
        $tier = $this->sql->pairs('SELECT LOWER(HEX(id)), LOWER(HEX(product_id)) FROM product_price');
        $row = static fn(array $cells): array => [['product_number' => 'A', ...$cells]];
        $files = [
            [$row(['price.USD' => '1.2']), []],
            'kroner that were converted before' => [$row(['price.DKK' => '10']), []],
            [$row(['price_net' => '1']), ['--type=inventory']],
            [$row(['advanced_prices' => 'Trade:1:90']), []],
            [$row(['price_gross' => '1', 'price_net' => '0.84']), ['--origin=shopware']],
            [
                "id;product_id;rule_id;price_net;price_gross;quantity_start;quantity_end\n"
                    . key($tier)
                    . ';'
                    . current($tier)
                    . ";;0.5;0.6;1;\n",
                [],
            ],
        ];
        foreach ($files as [$file, $options]) {
            self::assertSame(['maxPriceJumps' => [1, 1]], $this->stopped($file, self::FROM_ONE, ...$options));
        }
        $this->update('A', ['list_price' => '200', 'purchase_price' => '0', 'price.DKK' => '75'], self::FROM_ONE);
    }

    public function test_a_variant_shares_the_fate_of_what_it_inherits_also_from_another_batch(): void
    {
        $variant = static fn(string $size, string $price = ''): array => [
            'product_number' => $size,
            'parent_product_number' => 'A',
            'variant_options' => "Size:{$size}",
            'price' => $price,
        ];
        $this->import([self::newProduct('A'), $variant('S'), $variant('M'), $variant('L', price: '100')]);
        $options = [self::FROM_ONE, '--batch-size=1'];

        self::assertSame(
            ['maxPriceJumps' => [3, 4], 'maxDeactivated' => [3, 4]],
            $this->stopped("product_number,price,active\nS,,\nM,,\nL,,1\nA,1,0\n", ...$options),
        );
        self::assertSame(
            ['maxPriceJumps' => [2, 3]],
            $this->stopped("product_number,price\nS,1\nM,9\nL,__CLEAR__\n", ...$options),
        );
        self::assertSame(['maxDeactivated' => [1, 1]], $this->stopped("product_number,active\nS,0\n", ...$options));
    }

    public function test_options_tighten_the_limits_and_never_loosen_them(): void
    {
        $this->import(self::catalog(10));
        $file = [...self::catalog(10), ...self::catalog(1, ['price' => '8'])];

        self::assertSame(
            ['maxPriceJumps' => [1, 10]],
            $this->stopped($file, self::FROM_ONE, '--price-fall=20', '--max-price-jumps=5'),
        );
        self::assertSame(
            ['maxPriceJumps' => [10, 10]],
            $this->stopped(self::catalog(10, ['price' => '13']), self::FROM_ONE, '--price-rise=30'),
        );
        $this->tryImport($file, '--max-price-jumps=21')->expectFailure('--max-price-jumps', 'from 0 to 20');
    }

    public function test_too_many_failed_rows_stop_the_good_ones_too_and_are_told(): void
    {
        $files = [
            'product' => "product_number,name,price\nA,Ash,1\nB,Birch\nC,Cedar,abc\nD,Date,1\n",
            'category' => "category_path,active\nA,1\nB,perhaps\nC,perhaps\nD,1\n",
        ];
        foreach ($files as $type => $file) {
            $result = $this->importWithoutWrites($file, "--type={$type}", '--max-failed=49')->expectFailure(
                '2 of 4 rows fail',
            );
            self::assertSame([3, 4], array_keys($result->errors()));
            self::assertFileExists($result->get('errorFile'));

            $result = $this->tryImport($file, "--type={$type}", '--max-failed=50')->expect(Result::BAD_ROWS);
            self::assertSame(['created' => 2, 'failed' => 2], $result->counts());
        }
    }

    /**
     * @param string|list<array<string, int|string>> $file
     * @return array<string, list<int>>
     */
    private function stopped(string|array $file, string ...$options): array
    {
        $result = $this->importWithoutWrites($file, ...$options)->expectFailure('a limit stopped the run');
        self::assertSame('LIMIT_EXCEEDED', $result->get('errorCode'));

        return self::limits($result);
    }

    /** @return array<string, list<int>> how many of how many, by limit */
    private static function limits(Result $result): array
    {
        $limits = array_column($result->get('limits'), column_key: null, index_key: 'limit');

        return array_map(static fn(array $limit): array => [$limit['count'], $limit['of']], $limits);
    }
}
