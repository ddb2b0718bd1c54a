<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Shop;

use Fujin\Shuttle\Tests\Shop\Support\Browser;
use Fujin\Shuttle\Tests\Shop\Support\ShopTestCase;
use Fujin\Shuttle\Tests\Support\Csv;
use Fujin\Shuttle\Tests\Support\Orders;
use Fujin\Shuttle\Tests\Support\Result;

final class CleanupTest extends ShopTestCase
{
    private ?Browser $browser = null;

    protected function tearDown(): void
    {
        $this->browser?->remove();
        $this->shop->sql->execute('DELETE FROM fujin_feed_product WHERE feed = ?', $this->mark);
        $this->shop->sql->execute('DELETE FROM fujin_job WHERE stats LIKE ?', "%{$this->mark}%");
        parent::tearDown();
    }

    public function test_a_missing_product_leaves_the_cached_storefront_and_returns(): void
    {
        $this->feed(['A', 'B', 'P', 'P-S', 'P-M']);
        $category = $this->categoryId('Kitchen');
        self::assertStringContainsString("Kettle B {$this->mark}", $this->cached("/navigation/{$category}"));

        $this->feed(['A', 'P', 'P-M']);
        self::assertStringNotContainsString(
            "Kettle B {$this->mark}",
            $this->storefront->page("/navigation/{$category}"),
        );
        self::assertSame([$this->number('A'), $this->number('P-M')], $this->storefront->listing($category));
        $this->assertShopwareWouldIndexTheSame();

        $this->feed(['A', 'B', 'P', 'P-S']);
        self::assertSame(array_map($this->number(...), ['A', 'B', 'P-S']), $this->storefront->listing($category));
        self::assertSame([], $this->pendingKinds());
        $this->assertShopwareWouldIndexTheSame();
    }

    public function test_the_dal_deletes_what_nobody_has_ordered_or_switched(): void
    {
        $this->feed(['A', 'GONE', 'RENAMED', 'SOLD', 'SWITCHED', 'P', 'P-S', 'P-M', 'Q', 'Q-S']);
        $this->feed(['A', 'P', 'P-M']);
        $this->shop->upsert(['product' => [['id' => $this->productId('RENAMED'), 'name' => 'Another name']]]);
        foreach ([true, false] as $active) {
            $this->shop->upsert(['product' => [['id' => $this->productId('SWITCHED'), 'active' => $active]]]);
        }
        $sold = $this->productId('SOLD');
        (new Orders($this->shop->sql))->place($this->number('SOLD'), 1, "state {$this->mark}");

        try {
            $result = $this->feed(['A', 'P', 'P-M'], '--cleanup=delete', '--delete-after=0');
        } finally {
            $this->shop->sql->execute(
                'DELETE o FROM `order` o JOIN order_line_item i ON i.order_id = o.id WHERE i.product_id = UNHEX(?)',
                $sold,
            );
            $this->shop->sql->execute(
                'DELETE FROM state_machine_state WHERE technical_name = ?',
                "state {$this->mark}",
            );
        }

        self::assertSame([5, []], [$result->get('cleanup')['deleted'], $result->warnings()]);
        self::assertEqualsCanonicalizing(array_map($this->number(...), [
            'A',
            'P',
            'P-M',
            'SOLD',
            'SWITCHED',
        ]), array_values($this->made->names('product')));
        // Only Shopware's indexer, which the DAL calls, has had reason to count them anew.
        self::assertEquals(1, $this->shop->sql->value(
            'SELECT child_count FROM product WHERE id = UNHEX(?)',
            $this->productId('P'),
        ));
    }

    public function test_cleanup_is_set_up_previewed_and_counted_in_the_admin(): void
    {
        $this->feed(['A', 'B', 'C', 'OLD']);
        $this->feed(['A', 'B', 'C']);
        $this->folder->write('short.csv', Csv::write([$this->product('A'), $this->product('B')]));

        $this->browser = new Browser($this->shop, $this->folder, $this->mark);
        $this->browser->play('cleanUp');

        self::assertEquals(
            [$this->number('A') => 1, $this->number('B') => 1, $this->number('C') => 0],
            $this->shop->sql->pairs(
                'SELECT product_number, active FROM product WHERE product_number LIKE ? ORDER BY 1',
                $this->number('%'),
            ),
        );
    }

    /** @param list<string> $keys with `P-S` as a variant of `P` */
    private function feed(array $keys, string ...$options): Result
    {
        $row = fn(string $key): array => (
            str_contains($key, '-')
                ? $this->change($key, [
                    'parent_product_number' => $this->number($key[0]),
                    'variant_options' => "Size {$this->mark}:{$key}",
                    'stock' => 5,
                ])
                : $this->product($key)
        );

        return $this->import(
            array_map($row, $keys),
            "--feed={$this->mark}",
            '--cleanup=deactivate',
            '--max-missing=100',
            ...$options,
        );
    }
}
