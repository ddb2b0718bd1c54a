<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Shop;

use Fujin\Shuttle\Tests\Shop\Support\ShopTestCase;
use Fujin\Shuttle\Tests\Support\Result;

final class UndoTest extends ShopTestCase
{
    public function test_the_storefront_is_as_before(): void
    {
        $this->import([$this->product('A', ['price' => '731'])]);
        [$listing, $page] = ["/navigation/{$this->categoryId('Kitchen')}", "/detail/{$this->productId('A')}"];
        $new = [
            'categories' => "Kitchen {$this->mark}|Garden {$this->mark} > Tools {$this->mark}",
            'manufacturer' => "Acme {$this->mark}",
            'properties' => "Colour {$this->mark}:Red",
            'name.de-DE' => "Kessel {$this->mark}",
        ];
        $job = $this->import([
            $this->product('A', ['price' => '642', 'name' => "Wrong {$this->mark}", ...$new]),
            $this->product('B', $new),
            $this->change('B-1', [
                'parent_product_number' => $this->number('B'),
                'variant_options' => "Size {$this->mark}:S",
            ]),
        ], '--track')->get('job')['id'];
        // What Shopware's own indexers write must not pass for an edit.
        $this->afterShopwaresIndexers();
        $newPage = "/detail/{$this->productId('B-1')}";
        self::assertStringContainsString('Kettle B', $this->cached($newPage));
        self::assertMatchesRegularExpression('/642[.,]00/', $this->cached($page));
        self::assertMatchesRegularExpression('/Kettle B/', $this->cached($listing));
        self::assertStringContainsString("Garden {$this->mark}", $this->storefront->page('/'));

        $this->undo($job)->expect(Result::CLEAN);

        self::assertMatchesRegularExpression('/Kettle A.*731[.,]00/s', $this->storefront->page($page));
        self::assertDoesNotMatchRegularExpression('/Kettle B|Wrong|642[.,]00|Acme/', $this->storefront->page($listing));
        self::assertStringNotContainsString("Garden {$this->mark}", $this->storefront->page('/'));
        self::assertStringContainsString('404 Not Found', $this->failureOf($newPage));
        self::assertSame([$this->number('A')], $this->storefront->search($this->mark));
        self::assertSame([], $this->pendingKinds());
        $this->assertShopwareWouldIndexTheSame();
    }

    public function test_an_edit_through_the_dal_stays(): void
    {
        $job = $this->import([$this->product('A'), $this->product('B')], '--track')->get('job')['id'];
        $this->shop->upsert(['product' => [['id' => $this->productId('A'), 'description' => 'By hand']]]);

        $left = $this->undo($job)->expect(Result::BAD_ROWS)->warnings();

        self::assertCount(2, $left);
        self::assertSame([$this->number('A')], $this->storefront->listing($this->categoryId('Kitchen')));
        $this->assertShopwareWouldIndexTheSame();
    }

    public function test_a_rule_goes_back_and_a_new_one_goes(): void
    {
        $rule = fn(string $name, int $amount): array => [
            'name' => "{$name} {$this->mark}",
            'conditions' => sprintf('[{"type":"cartCartAmount","value":{"operator":">=","amount":%d}}]', $amount),
        ];
        $payloads = fn(): array => $this->shop->sql->pairs(
            'SELECT name, payload FROM rule WHERE name LIKE ?',
            "%{$this->mark}",
        );
        $this->import([$rule('Old', amount: 10)], '--type=rules');
        $before = $payloads();
        $job = $this->import([$rule('Old', amount: 20), $rule('New', amount: 30)], '--type=rules', '--track')->get(
            'job',
        )['id'];
        self::assertCount(2, array_diff($payloads(), $before));

        $this->undo($job)->expect(Result::CLEAN);

        self::assertSame($before, $payloads());
    }

    private function failureOf(string $path): string
    {
        try {
            return $this->storefront->page($path);
        } catch (\RuntimeException $failure) {
            return $failure->getMessage();
        }
    }

    private function undo(string $job): Result
    {
        return new Result($this->runs[] = $this->shop->start('fujin:shuttle:undo', $job, '-n', '--json'));
    }
}
