<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Shop;

use Fujin\Shuttle\Tests\Shop\Support\ShopTestCase;

final class VariantTest extends ShopTestCase
{
    public function test_the_switcher_offers_the_options_and_leads_to_each_variant(): void
    {
        $this->import([$this->product('P')]);
        $this->import([
            $this->variant('S-red', 'Small', 'Red'),
            $this->variant('L-red', 'Large', 'Red', ['price' => '14']),
            $this->variant('L-blue', 'Large', 'Blue'),
        ], '--type=product_variants');

        $detail = $this->storefront->api("product/{$this->productId('S-red')}");
        $offered = [];
        foreach ($detail['configurator'] as $group) {
            $offered[$group['name']] = array_column($group['options'], 'id', 'name');
        }
        [$sizes, $colors] = [$offered["Size {$this->mark}"], $offered["Color {$this->mark}"]];
        self::assertEqualsCanonicalizing(['Small', 'Large', 'Red', 'Blue'], array_keys($sizes + $colors));
        self::assertEquals(["Kettle P {$this->mark}", 10], [
            $detail['product']['translated']['name'],
            $detail['product']['calculatedPrice']['unitPrice'],
        ]);

        $found = $this->storefront->api("product/{$this->productId('P')}/find-variant", [
            'options' => [$sizes['Large'], $colors['Red']],
        ]);
        self::assertSame($this->productId('L-red'), $found['variantId'] ?? $found['foundCombination']['variantId']);
        self::assertMatchesRegularExpression(
            '/14[.,]00/',
            $this->storefront->page("/detail/{$this->productId('L-red')}"),
        );
        self::assertCount(1, $this->storefront->listing($this->categoryId('Kitchen')));
    }

    public function test_a_new_variant_shows_in_the_switcher_of_its_cached_sibling(): void
    {
        $this->import([$this->variant('S-red', 'Small', 'Red'), $this->product('P')]);
        $page = "/detail/{$this->productId('S-red')}";
        self::assertStringNotContainsString('Turquoise', $this->cached($page));

        $this->import([$this->variant('S-turquoise', 'Small', 'Turquoise')], '--type=product_variants');

        self::assertStringContainsString('Turquoise', $this->storefront->page($page));
    }

    /**
     * @param array<string, string> $cells
     * @return array<string, int|string>
     */
    private function variant(string $key, string $size, string $color, array $cells = []): array
    {
        return $this->change($key, [
            'parent_product_number' => $this->number('P'),
            'variant_options' => "Size {$this->mark}:{$size}|Color {$this->mark}:{$color}",
            'stock' => 3,
            ...$cells,
        ]);
    }
}
