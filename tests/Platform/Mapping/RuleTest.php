<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Platform\Mapping;

use Fujin\Shuttle\Tests\Support\Project;
use Fujin\Shuttle\Tests\Support\Result;

final class RuleTest extends MappingTestCase
{
    public function test_the_manuals_examples_import_as_it_says(): void
    {
        $examples = [];
        $pattern = '/```csv\n([^`]+)```\s+```json\n([^`]+)```[^`]+```csv\n([^`]+)```/';
        preg_match_all($pattern, Project::read(Project::path('docs/mapping.md')), $examples, PREG_SET_ORDER);

        self::assertCount(2, $examples);
        foreach ($examples as [, $source, $mapping, $ours]) {
            $type = str_starts_with($ours, 'category_path') ? '--type=category' : '--type=product';
            $result = $this->import($source, $type, $this->mapping($mapping));

            self::assertSame([], $result->warnings());
            self::assertSame(substr_count($ours, needle: "\n") - 1, $result->get('created'));
            $this->assertUnchangedBy($ours, $type);
        }
    }

    public function test_a_late_cell_settles_the_decimal_mark_of_an_earlier_calculation(): void
    {
        $rules = $this->rules(['price' => ['expression' => 'ek * 1.001'], 'weight' => ['expression' => 'g / 1000']]);
        $this->import("sku;ek;g\nA;1.234;1234\nB;0,50;500\n", $rules);

        self::assertSame(['EUR' => 1235.234], $this->product('A')->prices()->gross());
        self::assertEquals(['A' => 1.234, 'B' => 0.5], $this->all('weight'));

        $alone = $this->importWithoutWrites("sku;ek;g\nA;1.234;1\n", $rules)->expect(Result::BAD_ROWS);
        self::assertStringStartsWith(
            'row 2, price (from ek): "1.234" can be read with decimals or',
            $alone->errors()[2],
        );
    }

    public function test_the_numbers_of_a_mapping_do_not_take_the_files_decimal_mark(): void
    {
        $this->shop->addRule('Trade');
        $rules = $this->rules([
            'weight' => ['from' => 'kg', 'default' => 1.125],
            'width' => ['value' => '2.125'],
            'custom.share' => ['expression' => 'ek / 8'],
            'advanced_prices' => ['expression' => "'Trade:1:' ~ ek / 8"],
        ]);
        $this->import("sku;kg;ek\nA;;9,00\nB;1.125;8\n", $rules, '--decimal-mark=,');

        self::assertEquals(['A' => 1.125, 'B' => 1125], $this->all('weight'));
        self::assertEquals(['A' => 2.125, 'B' => 2.125], $this->all('width'));
        $this->assertUnchangedBy([[
            'product_number' => 'A',
            'advanced_prices' => 'Trade:1:1.125',
            'custom.share' => '1.125',
        ]]);
    }

    public function test_blank_cells_keep_what_is_stored_and_clear_is_passed_on(): void
    {
        $rules = $this->rules([
            'price' => ['expression' => '(ek * 1.19)|round(2)'],
            'stock' => ['expression' => '[qty - 1, 0]|max'],
            'active' => ['expression' => 'qty > 0'],
            'manufacturer' => ['from' => 'brand', 'values' => ['a' => 'Acme']],
            'keywords' => ['from' => ['brand', 'word']],
            'meta_title' => ['expression' => "'Buy ' ~ word|lower"],
        ]);
        $this->import("sku,ek,qty,brand,word\nA,10,4,A,Tea\n", $rules);
        self::assertSame(['Buy tea', 'A Tea'], array_map($this->product('A')->text(...), ['meta_title', 'keywords']));

        $this->assertUnchangedBy("sku,ek,qty,brand,word\nA,, ,,\n", $rules);

        $this->import("sku,ek,qty,brand,word\nA,,,__CLEAR__,__CLEAR__\n", $rules);
        self::assertSame([null, null], array_map($this->product('A')->text(...), ['meta_title', 'keywords']));
        self::assertNull($this->product('A')->get('product_manufacturer_id'));
    }

    public function test_a_value_table_finds_a_number_however_it_is_written_but_not_a_code(): void
    {
        $rules = $this->rules([
            'weight' => ['from' => 'kg', 'values' => ['0' => '__CLEAR__', '9.9' => 1]],
            'manufacturer_number' => ['from' => 'code', 'values' => ['7' => 'seven', '1.1' => 'first']],
        ]);
        $this->import("sku;kg;code\nA;0,00;007\nB;9,90;1.10\nC;2;7.00\n", $rules);

        self::assertSame(['A' => null, 'B' => 1, 'C' => 2], $this->all('CAST(weight AS SIGNED)'));
        self::assertSame(['A' => '007', 'B' => '1.10', 'C' => 'seven'], $this->all('manufacturer_number'));
    }

    public function test_guarded_text_stays_text(): void
    {
        $this->import("sku,text\nA,'__CLEAR__\nB,'=1+1\nC,''=2\n", $this->rules(['name' => [
            'expression' => 'text|upper',
        ]]));

        $names = array_map(fn(string $number): mixed => $this->product($number)->text('name'), ['A', 'B', 'C']);
        self::assertSame(['__CLEAR__', '=1+1', "'=2"], $names);
    }

    public function test_headers_keep_their_name_unless_they_are_renamed_or_ignored(): void
    {
        $file = "sku,width,height,length,stock,note\nA,1,2,3,4,x\n";
        $rules = ['weight' => 'width', 'purchase_unit' => ['expression' => 'height * 2']];
        $result = $this->import($file, $this->rules($rules, ['ignore' => ['Length']]));

        $stored = array_map($this->product('A')->get(...), ['weight', 'width', 'height', 'length', 'stock']);
        self::assertEquals([1, null, 2, null, 4], $stored);
        self::assertSame('unknown columns are ignored: "note"', $result->onlyWarning());

        $result = $this->import(strtr($file, ['A,' => 'B,']), $this->rules($rules, ['otherColumns' => 'ignore']));
        self::assertSame([], $result->warnings());
        self::assertEquals(
            [4, null, 0],
            array_map($this->product('B')->get(...), ['purchase_unit', 'height', 'stock']),
        );
    }

    public function test_one_header_can_fill_two_columns_that_a_strategy_tells_apart(): void
    {
        $options = [$this->rules(['name' => 'title', 'meta_title' => 'title']), '--set-on-create=name'];
        $this->import("sku,title\nA,Old\n", ...$options);
        $this->import("sku,title\nA,New\n", ...$options);

        self::assertSame(['Old', 'New'], array_map($this->product('A')->text(...), ['name', 'meta_title']));
    }

    public function test_joined_cells_are_the_levels_of_a_path_below_title_rows(): void
    {
        $rules = $this->rules(['categories' => ['from' => ['top', 'middle', 'low'], 'join' => '>']]);
        $this->import("Price list\n\nsku;top;middle;low\nA;Cables;;> 5 m | long\n", $rules);

        self::assertSame(
            ['> 5 m | long'],
            $this->sql->column(
                'SELECT name FROM product_category JOIN category_translation USING (category_id) WHERE name IS NOT NULL',
            ),
        );
    }

    public function test_computed_keys_keep_families_together_and_repeats_in_order(): void
    {
        $rows = array_map(static fn(int $n): string => "v{$n},p" . ($n % 3) . ",{$n}\n", range(1, end: 600));
        $rules = $this->rules([
            'product_number' => ['expression' => 'sku|upper'],
            'parent_product_number' => ['expression' => 'parent|upper'],
            'stock' => 'qty',
        ]);
        $file = "sku,parent,qty\n" . implode('', $rows) . "p0,,1\np1,,1\np2,,1\nv1,p1,77\n";

        self::assertSame(['created' => 603, 'updated' => 1], $this->import($file, $rules, '--batch-size=50')->counts());
        self::assertSame([77, 600], [$this->product('V1')->get('stock'), $this->product('V600')->get('stock')]);
    }
}
