<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Import\Type;

use Fujin\Shuttle\Tests\Support\ImportTestCase;
use Fujin\Shuttle\Tests\Support\Json;
use Fujin\Shuttle\Tests\Support\PendingWork;
use Fujin\Shuttle\Tests\Support\StoredRows;

final class MetadataTest extends ImportTestCase
{
    protected const TYPE = 'entities_metadata';

    private const GROUP = ['_row_type' => 'PROPERTY_GROUP', 'group_name' => 'Color'];
    private const OPTION = ['_row_type' => 'PROPERTY_GROUP_OPTION', 'group_name' => 'Color', 'option_name' => 'Red'];
    private const SET = ['_row_type' => 'CUSTOM_FIELD_SET', 'custom_field_set_name' => 'specs'];
    private const FIELD = [
        '_row_type' => 'CUSTOM_FIELD',
        'custom_field_set_name' => 'specs',
        'custom_field_name' => 'watts',
        'custom_field_type' => 'int',
    ];
    private const MANUFACTURER = ['_row_type' => 'MANUFACTURER', 'manufacturer_name' => 'Acme'];

    /**
     * @testWith ["array_values"]
     *           ["array_reverse"]
     */
    public function test_each_row_type_stores_its_columns_in_any_order(callable $order): void
    {
        $rows = [
            self::GROUP
                + [
                    'sorting_type' => 'position',
                    'display_type' => 'color',
                    'filterable' => 0,
                    'position' => 4,
                    'name.de-DE' => 'Farbe',
                ],
            self::OPTION + ['option_position' => 3, 'color_hex_code' => '#ff0000', 'name.de-DE' => 'Rot'],
            self::SET + ['custom_field_set_entities' => 'product|category'],
            self::FIELD,
            self::MANUFACTURER + ['link' => 'https://example.com', 'description' => '<p>Tools</p>'],
        ];
        $rows = $order($rows);

        self::assertSame(['created' => 5], $this->import($rows, '--batch-size=1')->counts());
        [$groups, $options] = [$this->stored('property_group'), $this->stored('property_group_option')];
        self::assertSame(
            ['position', 'color', 0, 4],
            $groups->get('Color', 'sorting_type, display_type, filterable, position'),
        );
        self::assertSame(
            [$groups->id('Color'), 3, '#ff0000'],
            $options->get('Red', 'property_group_id, position, color_hex_code'),
        );
        self::assertSame([['Farbe'], ['Rot']], [
            $groups->get('Color', 'name', 'de-DE'),
            $options->get('Red', 'name', 'de-DE'),
        ]);
        self::assertSame(
            ['https://example.com', '<p>Tools</p>'],
            $this->stored('product_manufacturer')->get('Acme', 'link, description'),
        );
        self::assertSame([['category', 'product'], ['watts' => 'int']], [$this->entities(), $this->fields()]);
        $this->assertUnchangedBy($rows);
        $this->assertUnchangedBy([
            self::GROUP + array_fill_keys(array_keys(array_merge(...$rows)), value: ''),
            self::OPTION,
            self::SET,
            self::MANUFACTURER,
        ]);
    }

    public function test_an_option_and_a_field_bring_their_group_and_set(): void
    {
        $this->import([self::OPTION, self::FIELD]);

        self::assertSame(['Color'], array_values($this->stored('property_group')->names()));
        self::assertSame([['product'], ['watts' => 'int']], [$this->entities(), $this->fields()]);
    }

    public function test_a_new_field_has_the_admins_editor_and_gives_cells_its_type(): void
    {
        $this->import([self::FIELD]);
        $this->create('A', ['custom.watts' => '60']);

        $config = Json::decode($this->sql->value("SELECT config FROM custom_field WHERE name = 'watts'"));
        self::assertSame(['number', 'int'], [$config['customFieldType'], $config['numberType']]);
        self::assertSame(['watts' => 60], $this->product('A')->customFields());
    }

    public function test_clear_removes_a_value_or_restores_its_default(): void
    {
        $this->import([self::GROUP + ['display_type' => 'color'], self::OPTION + ['color_hex_code' => '#f00']]);
        $this->import([
            self::GROUP + ['display_type' => '__CLEAR__'],
            self::OPTION + ['color_hex_code' => '__CLEAR__'],
        ]);

        self::assertSame(['text'], $this->stored('property_group')->get('Color', 'display_type'));
        self::assertSame([null], $this->stored('property_group_option')->get('Red', 'color_hex_code'));
    }

    public function test_a_set_takes_the_entities_of_its_cell(): void
    {
        $this->import([self::SET + ['custom_field_set_entities' => 'product|category']]);
        $this->import([self::SET + ['custom_field_set_entities' => 'customer|product']]);
        self::assertSame(['customer', 'product'], $this->entities());

        $this->import([self::SET + ['custom_field_set_entities' => 'none']]);
        self::assertSame([], $this->entities());
    }

    public function test_a_rename_keeps_the_products_and_owes_their_indexing(): void
    {
        $this->create('A', ['manufacturer' => 'Acme', 'properties' => 'Color:Red']);
        $this->create('B');
        $work = new PendingWork($this->sql);
        $work->settle();
        $rows = [
            self::MANUFACTURER + ['name' => 'Apex'],
            self::GROUP + ['name' => 'Colour'],
            self::OPTION + ['name' => 'Ruby'],
        ];
        $this->import($rows);

        self::assertSame(['Apex', ['Colour=Ruby']], [
            $this->product('A')->nameOf('product_manufacturer'),
            $this->product('A')->properties(),
        ]);
        self::assertSame(['A'], $work->names()[PendingWork::PRODUCTS]);
        $this->assertUnchangedBy($rows);
    }

    public function test_a_rename_never_makes_twins(): void
    {
        $this->shop->addManufacturer('Acme');
        $this->shop->addManufacturer('Apex');

        $this->assertRowRefused(self::MANUFACTURER + ['name' => 'Apex'], 'row 2, manufacturer_name: ', 'renamed');
    }

    public function test_the_type_of_a_field_cannot_change(): void
    {
        $this->import([self::FIELD]);

        $this->assertRowRefused(['custom_field_type' => 'text'] + self::FIELD, 'row 2, custom_field_type: ');
    }

    /** @return iterable<array{array<string, string>, string, string}> */
    public static function badCells(): iterable
    {
        yield [self::GROUP, '_row_type', 'SHELF'];
        yield [self::GROUP, '_row_type', ''];
        yield [self::GROUP, 'group_name', ''];
        yield [self::GROUP, 'sorting_type', 'random'];
        yield [self::GROUP, 'display_type', 'hologram'];
        yield [self::GROUP, 'name', '__CLEAR__'];
        yield [self::OPTION, 'group_name', ''];
        yield [self::OPTION, 'option_name', ''];
        yield [self::OPTION, 'option_position', 'first'];
        yield [self::SET, 'custom_field_set_name', 'my set'];
        yield [self::FIELD, 'custom_field_name', '1st-field'];
        yield [self::FIELD, 'custom_field_type', 'hologram'];
        yield [self::FIELD, 'config', '{broken'];
        yield [self::MANUFACTURER, 'manufacturer_name', str_repeat('x', times: 256)];
    }

    /**
     * @dataProvider badCells
     * @param array<string, string> $row
     */
    public function test_a_bad_row_creates_nothing(array $row, string $column, string $cell): void
    {
        $this->assertRowRefused([$column => $cell] + $row, "row 2, {$column}: ");
    }

    public function test_this_file_creates_though_products_may_not(): void
    {
        foreach (['PropertyOptions', 'CustomFields', 'Manufacturers'] as $kind) {
            $this->shop->configure("FujinShuttle.config.autoCreate{$kind}", false);
        }

        self::assertSame(
            ['created' => 5],
            $this->import([self::OPTION, self::GROUP, self::FIELD, self::SET, self::MANUFACTURER])->counts(),
        );
    }

    private function stored(string $table): StoredRows
    {
        return new StoredRows($this->sql, $table);
    }

    /** @return list<int|string|null> */
    private function entities(): array
    {
        return $this->sql->column("SELECT entity_name FROM custom_field_set_relation JOIN custom_field_set s ON s.id = set_id
            WHERE s.name = 'specs' ORDER BY entity_name");
    }

    /** @return array<int|string, int|string|null> types by name */
    private function fields(): array
    {
        return $this->sql->pairs(
            "SELECT f.name, f.type FROM custom_field f JOIN custom_field_set s ON s.id = set_id WHERE s.name = 'specs'",
        );
    }
}
