<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Shop;

use Fujin\Shuttle\Tests\Shop\Support\ShopTestCase;

final class StoreApiTest extends ShopTestCase
{
    public function test_imported_products_are_listed_in_their_new_category_and_found_by_search(): void
    {
        $mark = $this->mark;
        $this->import([
            $this->product('A', [
                'categories' => "Kitchen {$mark} > Kettles {$mark}",
                'name' => "Gooseneck{$mark} kettle",
            ]),
            $this->product('B'),
            $this->product('C', ['active' => '0']),
        ]);

        self::assertSame([$this->number('A')], $this->storefront->listing($this->categoryId('Kettles')));
        self::assertSame(
            [$this->number('A'), $this->number('B')],
            $this->storefront->listing($this->categoryId('Kitchen')),
        );
        self::assertSame([$this->number('A')], $this->storefront->search("gooseneck{$mark}"));
        self::assertSame([], $this->pendingKinds());
    }

    public function test_an_imported_product_goes_into_a_cart_at_its_tier_price(): void
    {
        $rule = "Everyone {$this->mark}";
        $always = [['type' => 'alwaysValid']];
        $this->shop->upsert(['rule' => [['name' => $rule, 'priority' => 1, 'conditions' => $always]]]);
        $this->import([
            $this->product('A', ['price' => '19.99']),
            $this->product('B', ['advanced_prices' => "{$rule}:1:9|{$rule}:3:7.5"]),
        ]);

        $cart = $this->storefront->api('checkout/cart/line-item', [
            'items' => [
                ['type' => 'product', 'referencedId' => $this->productId('A'), 'quantity' => 2],
                ['type' => 'product', 'referencedId' => $this->productId('B'), 'quantity' => 4],
            ],
        ]);
        $this->storefront->api('checkout/cart', method: 'DELETE');

        self::assertEquals([39.98, 30], array_column(array_column($cart['lineItems'], 'price'), 'totalPrice'));
        self::assertSame('["product"]', $this->shop->sql->value('SELECT areas FROM rule WHERE name = ?', $rule));
    }
}
