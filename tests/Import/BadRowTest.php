<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Import;

use Fujin\Shuttle\Tests\Support\Csv;
use Fujin\Shuttle\Tests\Support\ImportTestCase;
use Fujin\Shuttle\Tests\Support\Project;
use Fujin\Shuttle\Tests\Support\Result;

final class BadRowTest extends ImportTestCase
{
    private const NEW_REFERENCES = [
        'manufacturer' => 'Acme',
        'categories' => 'Men > Hats',
        'properties' => 'Color:Red',
        'tags' => 'New',
        'custom.care' => 'Dry',
    ];

    /** @see https://github.com/shopware/shopware/issues/10603 */
    public function test_a_bad_row_costs_only_itself(): void
    {
        $this->import([self::newProduct('A', ['stock' => 7]), self::newProduct('B')]);
        $result = $this->tryImport("product_number,stock\nA,abc\nB,3\n")->expect(Result::BAD_ROWS);

        self::assertSame([2 => 'row 2, stock: "abc" is not a whole number'], $result->errors());
        self::assertSame(['updated' => 1, 'failed' => 1], $result->counts());
        self::assertSame(['A' => 7, 'B' => 3], $this->all('stock'));
    }

    /** @return iterable<array{string, string}> */
    public static function badCells(): iterable
    {
        yield ['stock', '1.5'];
        yield ['stock', '2147483648'];
        yield ['price', 'free'];
        yield ['price', 'NaN'];
        yield ['weight', '-1'];
        yield ['width', '10000000'];
        yield ['ean', '4006381333931.0'];
        yield ['active', 'maybe'];
        yield ['min_purchase', '0'];
        yield ['purchase_steps', '0'];
        yield ['release_date', '2030-02-30'];
        yield ['visibility', 'Storefront:hiden'];
        yield ['properties', 'Red'];
        yield ['categories', 'Men > > Hats'];
        yield ['custom_fields', '{broken'];
        yield ['custom_fields', '[1]'];
    }

    /** @dataProvider badCells */
    public function test_the_message_names_row_column_and_value_and_nothing_is_created(
        string $header,
        string $cell,
    ): void {
        $value = str_starts_with($cell, 'Storefront:') ? 'hiden' : $cell;

        $this->assertRowRefused(
            self::newProduct('A', [$header => $cell] + self::NEW_REFERENCES),
            "row 2, {$header}: ",
            $value,
        );
    }

    /**
     * @testWith ["product_number", 64]
     *           ["name", 255]
     *           ["ean", 255]
     *           ["manufacturer", 255]
     *           ["tags", 255]
     *           ["categories", 255]
     */
    public function test_text_is_never_cut_to_fit_its_column(string $header, int $limit): void
    {
        $this->assertRowRefused(
            self::newProduct('A', [$header => str_repeat('ä', $limit + 1)]),
            "row 2, {$header}: ",
            (string) $limit,
        );
        $this->create('A', [$header => str_repeat('ä', $limit)]);
    }

    public function test_a_row_needs_a_product_number(): void
    {
        $this->assertRowRefused(self::newProduct(''), 'row 2, product_number: ');
    }

    public function test_a_row_that_fails_on_one_reference_creates_no_other(): void
    {
        $this->assertRowRefused(self::newProduct('A', self::NEW_REFERENCES + ['unit' => 'Furlong']), 'row 2, unit: ');
    }

    public function test_a_bad_row_changes_none_of_its_good_cells(): void
    {
        $this->create('A');

        $this->assertRowRefused(['product_number' => 'A', 'name' => 'Renamed', 'stock' => 'abc'], 'row 2, stock: ');
    }

    public function test_a_bad_repeat_leaves_the_other_rows_of_its_product_in_force(): void
    {
        $result = $this->tryImport("product_number,name,price,stock\nA,Oak,10,1\nA,Ash,,abc\nA,,,3\n");

        self::assertSame(['created' => 1, 'updated' => 1, 'failed' => 1], $result->counts());
        self::assertSame(['Oak', 3], [$this->product('A')->text('name'), $this->product('A')->get('stock')]);
    }

    public function test_a_row_that_the_database_refuses_fails_alone_and_leaves_no_reference(): void
    {
        $this->sql->execute(
            "CREATE TRIGGER veto BEFORE INSERT ON product_translation FOR EACH ROW
            IF NEW.name = 'Vetoed' THEN SIGNAL SQLSTATE '45000' SET MESSAGE_TEXT = 'vetoed by a plugin'; END IF",
        );
        $rows = self::catalog(20, ['tags' => 'Shared']);
        $rows[0] = self::newProduct('V', ['name' => 'Vetoed', 'tags' => 'Shared|Own'] + self::NEW_REFERENCES);
        $rows[12]['name'] = 'Vetoed';
        $tables = ['category', 'product_manufacturer', 'property_group', 'property_group_option', 'custom_field'];
        $before = array_map($this->sql->count(...), $tables);
        $result = $this->tryImport($rows)->expect(Result::BAD_ROWS);

        self::assertSame([2, 14], array_keys($result->errors()));
        self::assertStringContainsString('vetoed by a plugin', $result->errors()[2]);
        self::assertSame(['created' => 18, 'failed' => 2], $result->counts());
        self::assertSame([18, 18], [$this->sql->count('product'), $this->sql->count('product_tag')]);
        self::assertSame(['Shared'], $this->sql->column('SELECT name FROM tag'));
        self::assertSame($before, array_map($this->sql->count(...), $tables));
        self::assertSame(
            ['V', 'P-0013'],
            array_column(Csv::read(Project::read($result->get('errorFile'))), 'product_number'),
        );
    }

    public function test_rows_are_numbered_as_in_a_spreadsheet(): void
    {
        $file = "product_number,name,description,price\nA,Oak,\"two\nlines\",10\n\n,,,\nB,Ash,,abc\n";

        self::assertSame([5], array_keys($this->tryImport($file)->errors()));
    }

    /**
     * @testWith ["B,Ash"]
     *           ["B,Ash,10,surplus"]
     */
    public function test_a_middle_row_with_a_wrong_number_of_cells_fails(string $row): void
    {
        $result = $this->tryImport("product_number,name,price\nA,Oak,10\n{$row}\nC,Elm,10\n")->expect(Result::BAD_ROWS);

        self::assertSame([3], array_keys($result->errors()));
        self::assertSame(['A', 'C'], array_keys($this->all('stock')));
    }
}
