<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Import\Type;

use Fujin\Shuttle\Tests\Support\ImportTestCase;
use Fujin\Shuttle\Tests\Support\StoredRows;

final class ExtraTest extends ImportTestCase
{
    protected const TYPE = 'product_extra';

    private const PROPERTY = [
        '_row_type' => 'PRODUCT_PROPERTY',
        'product_number' => 'A',
        'group_name' => 'Color',
        'option_name' => 'Blue',
    ];
    private const FIELD = [
        '_row_type' => 'PRODUCT_CUSTOM_FIELD',
        'product_number' => 'A',
        'custom_field_name' => 'care',
        'custom_field_value' => 'Dry',
    ];
    private const CROSS_SELLING = [
        '_row_type' => 'CROSS_SELLING',
        'product_number' => 'A',
        'cross_selling_name' => 'Goes with',
        'cross_selling_products' => 'C|B',
    ];

    private StoredRows $crossSellings;

    protected function setUp(): void
    {
        parent::setUp();
        $this->crossSellings = new StoredRows($this->sql, 'product_cross_selling');
        $this->import([
            self::newProduct('A', ['properties' => 'Color:Red', 'custom.origin' => 'Peru']),
            ...array_map(self::newProduct(...), ['B', 'C', 'D']),
        ], '--type=product');
    }

    public function test_a_property_row_adds_a_link_and_removes_none(): void
    {
        $rows = [self::PROPERTY, ['option_name' => 'Green'] + self::PROPERTY];
        $this->import($rows, '--batch-size=1');

        self::assertSame(['Color=Blue', 'Color=Green', 'Color=Red'], $this->product('A')->properties());
        $this->assertUnchangedBy($rows);
    }

    public function test_a_name_in_a_column_of_its_own_needs_no_escapes(): void
    {
        $this->import([['group_name' => 'In: out', 'option_name' => '16:9 | 4:3'] + self::PROPERTY]);

        self::assertSame(['Color=Red', 'In: out=16:9 | 4:3'], $this->product('A')->properties());
    }

    /** @see https://github.com/shopware/shopware/issues/4794 */
    public function test_a_custom_field_row_speaks_only_of_its_field(): void
    {
        $this->import([self::FIELD]);
        self::assertSame(['care' => 'Dry', 'origin' => 'Peru'], $this->product('A')->customFields());

        $this->assertUnchangedBy([['custom_field_value' => ''] + self::FIELD]);

        $this->import([['custom_field_value' => '__CLEAR__'] + self::FIELD]);
        self::assertSame(['origin' => 'Peru'], $this->product('A')->customFields());
    }

    public function test_a_value_takes_the_type_of_its_field(): void
    {
        $this->shop->addCustomField('care', 'int');
        $this->assertRowRefused(self::FIELD, 'row 2, custom_field_value: ');

        $this->import([['custom_field_value' => '30'] + self::FIELD]);
        self::assertSame(30, $this->product('A')->customFields()['care']);
    }

    public function test_a_cross_selling_is_an_active_list_in_the_order_of_its_cell(): void
    {
        $rows = [self::CROSS_SELLING + ['cross_selling_name.de-DE' => 'Passt zu']];
        $this->import($rows);

        self::assertSame(
            [$this->product('A')->id, 'productList', 1],
            $this->crossSellings->get('Goes with', 'product_id, type, active'),
        );
        self::assertSame([['C', 'B'], ['Passt zu']], [
            $this->assigned(),
            $this->crossSellings->get('Goes with', 'name', 'de-DE'),
        ]);
        $this->assertUnchangedBy($rows);
    }

    /**
     * @testWith ["B|C", "replace", ["B", "C"]]
     *           ["D|b|D", "replace", ["D", "B"]]
     *           ["D", "add", ["C", "B", "D"]]
     *           ["", "replace", ["C", "B"]]
     *           ["__CLEAR__", "replace", []]
     *           ["__CLEAR__", "add", ["C", "B"]]
     * @param list<string> $assigned
     */
    public function test_its_products_follow_the_rules_for_lists(string $cell, string $lists, array $assigned): void
    {
        $this->import([self::CROSS_SELLING]);
        $id = $this->crossSellings->id('Goes with');
        $rows = [['cross_selling_products' => $cell] + self::CROSS_SELLING];
        $this->import($rows, "--lists={$lists}");

        self::assertSame([$id, $assigned], [$this->crossSellings->id('Goes with'), $this->assigned()]);
        $this->assertUnchangedBy($rows, "--lists={$lists}");
    }

    public function test_a_cross_selling_can_show_a_dynamic_product_group(): void
    {
        $stream = $this->shop->addStream('Offers');
        $this->import([
            [
                'cross_selling_products' => '',
                'cross_selling_stream' => 'Offers',
                'cross_selling_position' => 2,
                'cross_selling_active' => 0,
                'cross_selling_limit' => 6,
                'cross_selling_sort_by' => 'name',
                'cross_selling_sort_direction' => 'DESC',
            ] + self::CROSS_SELLING,
        ]);

        self::assertSame(
            ['productStream', $stream, 2, 0, 6, 'name', 'DESC'],
            $this->crossSellings->get(
                'Goes with',
                'type, product_stream_id, position, active, `limit`, sort_by, sort_direction',
            ),
        );
    }

    public function test_a_cross_selling_is_told_by_product_and_name(): void
    {
        $this->import([
            self::CROSS_SELLING,
            ['cross_selling_name' => 'Spares'] + self::CROSS_SELLING,
            ['product_number' => 'D'] + self::CROSS_SELLING,
            ['cross_selling_products' => 'D'] + self::CROSS_SELLING,
        ]);

        self::assertSame(
            [3, 5],
            array_map($this->sql->count(...), ['product_cross_selling', 'product_cross_selling_assigned_products']),
        );
    }

    /** @return iterable<array{array<string, string>, string, string}> */
    public static function badCells(): iterable
    {
        yield [self::PROPERTY, '_row_type', 'PROPERTY_GROUP'];
        yield [self::PROPERTY, 'product_number', 'Z'];
        yield [self::PROPERTY, 'group_name', ''];
        yield [self::PROPERTY, 'option_name', ''];
        yield [self::FIELD, 'product_number', 'Z'];
        yield [self::FIELD, 'custom_field_name', ''];
        yield [self::CROSS_SELLING, 'cross_selling_name', ''];
        yield [self::CROSS_SELLING, 'cross_selling_products', 'B|Z'];
        yield [self::CROSS_SELLING, 'cross_selling_stream', 'Unknown'];
        yield [self::CROSS_SELLING, 'cross_selling_sort_direction', 'up'];
        yield [self::CROSS_SELLING, 'cross_selling_limit', 'many'];
    }

    /**
     * @dataProvider badCells
     * @param array<string, string> $row
     */
    public function test_a_bad_row_creates_nothing(array $row, string $column, string $cell): void
    {
        $this->assertRowRefused([$column => $cell] + $row, "row 2, {$column}: ");
    }

    public function test_a_bad_row_leaves_the_other_rows_of_its_product_in_force(): void
    {
        $result = $this->tryImport([
            self::PROPERTY,
            ['cross_selling_products' => 'Z'] + self::CROSS_SELLING,
            self::FIELD,
        ]);

        self::assertSame([3], array_keys($result->errors()));
        self::assertSame(['Color=Blue', 'Color=Red'], $this->product('A')->properties());
        self::assertSame(['Dry', 0], [
            $this->product('A')->customFields()['care'],
            $this->sql->count('product_cross_selling'),
        ]);
    }

    /** @return list<int|string|null> */
    private function assigned(): array
    {
        return $this->sql->column('SELECT product_number FROM product_cross_selling_assigned_products
            JOIN product ON product.id = product_id ORDER BY position');
    }
}
