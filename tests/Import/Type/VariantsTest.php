<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Import\Type;

use Fujin\Shuttle\Tests\Support\ImportTestCase;
use Fujin\Shuttle\Tests\Support\Json;
use Random\Engine\Mt19937;
use Random\Randomizer;

final class VariantsTest extends ImportTestCase
{
    protected const TYPE = 'product_variants';

    protected function setUp(): void
    {
        parent::setUp();
        $this->create('A', ['price' => '107', 'tax_rate' => '7']);
    }

    public function test_a_new_variant_inherits_all_that_it_does_not_set(): void
    {
        $result = $this->import([self::variant('A.1', 'Size:M|Color:Red')]);

        $variant = $this->product('A.1');
        self::assertSame([['created' => 1], []], [$result->counts(), $result->warnings()]);
        self::assertSame([$this->product('A')->id, 0], [$variant->get('parent_id'), $variant->get('stock')]);
        self::assertSame([['Color=Red', 'Size=M'], []], [$variant->options(), $variant->properties()]);
        self::assertNull($variant->get(
            'COALESCE(active, is_closeout, shipping_free, mark_as_topseller, min_purchase, purchase_steps, tax_id, price)',
        ));
        self::assertSame([1, 1], array_map($this->sql->count(...), ['product_translation', 'product_visibility']));
    }

    public function test_two_variants_with_the_same_options_get_a_warning(): void
    {
        $result = $this->import([self::variant('A.1', 'Size:M|Color:Red'), self::variant('A.2', 'Color:Red|Size:M')]);

        self::assertStringContainsString('row 3, variant_options: "A.1" has the same', implode(
            "\n",
            $result->warnings(),
        ));
    }

    public function test_a_variant_takes_any_product_column(): void
    {
        $this->shop->addRule('Trade');
        $this->import([self::variant('A.1', 'Size:M', [
            'name.de-DE' => 'Klein',
            'price' => '214',
            'tags' => 'New',
            'categories' => 'Sale',
            'advanced_prices' => 'Trade:1:107',
            'custom.care' => 'Dry',
        ])]);

        $variant = $this->product('A.1');
        self::assertSame([null, 'Klein'], [$variant->text('name'), $variant->text('name', 'de-DE')]);
        self::assertSame([214.0, 200.0, true], $variant->prices()->amount());
        self::assertSame([107.0, 100.0, true], $variant->tiers()['Trade:1-']->amount());
        self::assertSame([['New'], ['Home/Sale']], [$variant->tags(), $variant->categories()]);
        self::assertSame(['care' => 'Dry'], $variant->customFields());
    }

    /** @see https://github.com/shopware/shopware/issues/595 */
    public function test_the_parent_gets_one_configurator_setting_for_each_option(): void
    {
        $rows = [self::variant('A.1', 'Size:M|Color:Red'), self::variant('A.2', 'Size:L|Color:Red')];
        $this->import($rows, '--batch-size=1');

        self::assertSame(['Color=Red', 'Size=L', 'Size=M'], $this->settings('A'));
        $this->assertUnchangedBy($rows);
    }

    public function test_options_are_replaced_as_a_whole_and_the_merchants_settings_stay(): void
    {
        $this->import([self::variant('A.1', 'Size:M|Color:Red')]);
        $this->sql->execute('UPDATE product_configurator_setting SET position = 5');
        $this->import("product_number,variant_options\nA.1,Size:L\n");

        self::assertSame(['Size=L'], $this->product('A.1')->options());
        self::assertSame(['Color=Red', 'Size=L', 'Size=M'], $this->settings('A'));
        self::assertSame(2, $this->sql->count('product_configurator_setting WHERE position = 5'));
    }

    public function test_a_deleted_configurator_setting_heals(): void
    {
        $rows = [self::variant('A.1', 'Size:M')];
        $this->import($rows);
        $this->sql->execute('DELETE FROM product_configurator_setting');
        $this->import($rows);

        self::assertSame(['Size=M'], $this->settings('A'));
    }

    public function test_blank_cells_keep_parent_and_options(): void
    {
        $this->import([self::variant('A.1', 'Size:M', ['price' => '5'])]);

        $this->assertUnchangedBy("product_number,parent_product_number,variant_options,price\nA.1,,,\n");
    }

    /** @see https://github.com/shopware/shopware/issues/9079 */
    public function test_the_merchants_main_variant_survives_a_new_variant(): void
    {
        $rows = [self::variant('A.1', 'Size:M'), self::variant('A.2', 'Size:L')];
        $this->import($rows);
        $config = ['displayParent' => false, 'mainVariantId' => bin2hex($this->product('A.2')->id)];
        $this->shop->editProduct('A', ['variant_listing_config' => json_encode($config, JSON_THROW_ON_ERROR)]);
        $this->import([...$rows, self::variant('A.3', 'Size:XL')]);

        self::assertSame($config, Json::decode($this->product('A')->get('variant_listing_config')));
    }

    /** @return iterable<string, array{array<string, string>, string}> */
    public static function badRows(): iterable
    {
        $parent = 'parent_product_number';

        yield 'an unknown parent' => [[$parent => 'Z'], $parent];
        yield 'no parent' => [[$parent => '', 'name' => 'Oak', 'price' => '1'], $parent];
        yield 'itself as its parent' => [[$parent => 'new'], $parent];
        yield 'a variant as the parent' => [[$parent => 'A.1'], $parent];
        yield 'another parent' => [['product_number' => 'A.1', $parent => 'B'], $parent];
        yield 'a cleared parent' => [['product_number' => 'A.1', $parent => '__CLEAR__'], $parent];
        yield 'a main product below another' => [['product_number' => 'B'], $parent];
        yield 'a main product' => [['product_number' => 'B', $parent => ''], 'row 2, '];
        yield 'two options of a group' => [['variant_options' => 'Fit:Slim|Fit:Wide'], 'variant_options'];
        yield 'an option without a group' => [['variant_options' => 'Slim'], 'variant_options'];
        yield 'a bad cell' => [['stock' => 'abc'], 'stock'];
    }

    /**
     * @dataProvider badRows
     * @param array<string, string> $cells
     */
    public function test_a_bad_row_creates_no_option_and_no_setting(array $cells, string $named): void
    {
        $this->create('B');
        $this->shop->addVariant('A.1', 'A');

        $this->assertRowRefused(self::variant('NEW', 'Fit:Slim', $cells), 'row 2, ', $named);
    }

    public function test_a_setting_makes_a_hidden_stub_of_an_unknown_parent(): void
    {
        $this->shop->configure('FujinShuttle.config.autoCreateVariantParents', true);
        $cells = ['parent_product_number' => 'Z', 'name' => 'Shirt', 'price' => '20'];
        $rows = [self::variant('Z.1', 'Size:M', $cells), self::variant('Z.2', 'Size:L', ['price' => '30'] + $cells)];
        $this->import($rows, '--batch-size=1');

        $stub = $this->product('Z');
        self::assertSame([0, 'Shirt', ['EUR' => 20.0]], [
            $stub->get('active'),
            $stub->text('name'),
            $stub->prices()->gross(),
        ]);
        self::assertNotNull($stub->tax());
        self::assertSame(['Size=L', 'Size=M'], $this->settings('Z'));
        $this->assertUnchangedBy($rows);
    }

    public function test_a_bad_variant_leaves_no_stub(): void
    {
        $this->shop->configure('FujinShuttle.config.autoCreateVariantParents', true);
        $cells = ['parent_product_number' => 'Z', 'name' => 'Shirt', 'price' => '20', 'stock' => 'abc'];

        $this->assertRowRefused(self::variant('Z.1', 'Size:M', $cells), 'row 2, stock: ');
    }

    /**
     * @testWith [1]
     *           [500]
     */
    public function test_a_product_file_mixes_parents_and_variants_in_any_order(int $batchSize): void
    {
        $rows = [];
        foreach (self::catalog(12, ['tax_rate' => '7']) as $parent) {
            $cells = ['parent_product_number' => $parent['product_number'], 'price' => '107'];
            $rows[] = $parent;
            $rows[] = self::variant("{$parent['product_number']}.1", 'Size:M', $cells);
            $rows[] = self::variant("{$parent['product_number']}.2", 'Size:L', $cells);
        }
        $rows = (new Randomizer(new Mt19937(1)))->shuffleArray($rows);
        $options = ['--type=product', "--batch-size={$batchSize}"];

        self::assertSame(['created' => 36], $this->importWithoutWrites($rows, '--dry-run', ...$options)->counts());
        self::assertSame(['created' => 36], $this->import($rows, ...$options)->counts());
        self::assertSame(24, $this->sql->count('product_configurator_setting'));
        self::assertSame(24, $this->sql->count("product WHERE parent_id IS NOT NULL AND price LIKE '%100.0%'"));
    }

    public function test_the_variants_of_a_failed_parent_fail_too(): void
    {
        $rows = [
            self::variant('Z.1', 'Size:M', ['parent_product_number' => 'Z']),
            self::newProduct('Z', ['stock' => 'abc']),
        ];

        self::assertSame(['failed' => 2], $this->importWithoutWrites($rows, '--type=product')->counts());
    }

    public function test_rows_that_name_each_other_as_parent_both_fail(): void
    {
        $rows = [
            self::newProduct('X', ['parent_product_number' => 'Y']),
            self::newProduct('Y', ['parent_product_number' => 'X']),
        ];

        self::assertSame(['failed' => 2], $this->importWithoutWrites($rows, '--type=product')->counts());
    }

    public function test_a_variant_of_a_variant_from_the_same_file_fails(): void
    {
        $rows = [self::variant('A.1.1', 'Size:L', ['parent_product_number' => 'A.1']), self::variant('A.1', 'Size:M')];

        self::assertSame([2], array_keys($this->tryImport($rows)->errors()));
        self::assertSame(['A', 'A.1'], array_keys($this->all('id')));
    }

    public function test_a_main_product_takes_no_options(): void
    {
        $row = ['product_number' => 'A', 'variant_options' => 'Size:M'];

        self::assertStringContainsString(
            'variant_options',
            $this->importWithoutWrites([$row], '--type=product')->errors()[2],
        );
    }

    /** @see https://github.com/shopware/shopware/issues/3662 */
    public function test_a_family_larger_than_a_batch_is_written_whole(): void
    {
        $variant = static fn(int $n): array => self::variant(
            "A.{$n}",
            'Width:' . ($n % 40) . '|Height:' . intdiv($n, num2: 40),
            [
                'price' => $n + 1,
            ],
        );

        self::assertSame(
            ['created' => 600],
            $this->import(array_map($variant, range(0, end: 599)), '--batch-size=50')->counts(),
        );
        self::assertSame(
            [1_200, 55],
            array_map($this->sql->count(...), ['product_option', 'product_configurator_setting']),
        );
    }

    /**
     * @param array<string, int|string> $cells
     * @return array<string, int|string>
     */
    private static function variant(string $number, string $options, array $cells = []): array
    {
        return array_replace([
            'product_number' => $number,
            'parent_product_number' => 'A',
            'variant_options' => $options,
        ], $cells);
    }

    /** @return list<int|string|null> */
    private function settings(string $parent): array
    {
        return $this->product($parent)->options('product_configurator_setting');
    }
}
