<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Platform\Mapping;

use Fujin\Shuttle\Tests\Support\Project;
use Fujin\Shuttle\Tests\Support\Result;

final class RefusalTest extends MappingTestCase
{
    /** @return iterable<array{string, string}> */
    public static function mistakes(): iterable
    {
        yield ['{"columns": {"price": "Pries"}}', 'column "price": the file has no column "Pries" (nearest: "Preis")'];
        yield ['{"columns": {"prise": "Preis"}}', 'column "prise": this data type has no such column (nearest: price)'];
        yield ['{"columns": {"name.xx-XX": "name"}}', 'the shop has no language xx-XX'];
        yield ['{"columns": {"price": {"expression": "1 if true else Pries"}}}', 'the file has no column "Pries"'];
        yield [
            '{"columns": {"price": {"expression": "rabatt"}}}',
            'two of the file\'s columns, "Rabatt %" and "Rabatt €"',
        ];
        yield ['{"columns": {"price": {"expression": "Preis *"}}}', 'column "price": "Preis *" is not an expression'];
        yield ['{"columns": {"price": "Preis", "price": {"value": 1}}}', 'the rule for "price" fills it already'];
        yield ['{"columns": {"Art.-Nr.": "product_number"}}', 'our column comes first'];
        yield ['{"filter": "Art.-Nr. > 1"}', "as row['Art.-Nr.']"];
        yield [
            '{"columns": {"price": {"from": "Preis", "value": 1}}}',
            'give exactly one of from, value and expression',
        ];
        yield ['{"columns": {"price": {"form": "Preis"}}}', 'unknown field `form`'];
        yield ['{"columns": {"price": {"from": "Preis", "values": {"a": 1, "A ": 2}}}}', 'values has "A " twice'];
        yield ['{"filter": "staus == 1"}', 'filter: the file has no column "staus"'];
        yield ['{"ignore": ["nme"]}', 'ignore: the file has no column "nme" (nearest: "name")'];
        yield ['{"price": "Preis"}', 'unknown field `price`'];
        yield ["{\n\"columns\": {},\n}", 'line 3 is not JSON: trailing comma'];
        yield ['[]', 'it must be a JSON object'];
        yield ["{\"filter\": \"Gr\xF6\xDFe\"}", 'is not a UTF-8 file of at most 4 MB'];
    }

    /** @dataProvider mistakes */
    public function test_a_mistake_in_the_mapping_ends_the_run_before_any_write(string $mapping, string $message): void
    {
        $file = [self::newProduct('A', ['Preis' => 1, 'Rabatt %' => 1, 'Rabatt €' => 1])];

        $this->importWithoutWrites($file, $this->mapping($mapping))->expectFailure($message);
    }

    public function test_a_missing_mapping_is_named(): void
    {
        $this->importWithoutWrites([self::newProduct('A')], '--mapping=gone.json')->expectFailure(
            '"gone.json" is not a file',
        );
    }

    public function test_failed_rows_return_as_the_supplier_wrote_them_and_filtered_ones_are_counted(): void
    {
        $rules = $this->rules([
            'price' => ['expression' => 'EK * Faktor'],
            'stock' => 'Menge',
            'active' => ['from' => 'Status', 'values' => ['an' => 1], 'unlisted' => 'fail'],
            'min_purchase' => ['expression' => 'Faktor / 2'],
        ], ['filter' => "Status != 'intern' and Rang > 0"]);
        $rows = [
            'A;1,50;2;1;an;1',
            'B;n/a;2;1;an;1',
            'C;1;2;viele;an;1',
            'D;1;2;1;aus;1',
            'E;1;3;1;an;1',
            'F;1;2;1;an;x',
        ];
        $header = 'sku;EK;Faktor;Menge;Status;Rang';
        $file = implode("\n", [$header, ...$rows, 'G;n/a;2;1;intern;1', 'H;1;2;1;an;', '']);
        $result = $this->tryImport($file, $rules)->expect(Result::BAD_ROWS);

        self::assertSame(['created' => 1, 'skipped' => 2, 'failed' => 5], $result->counts());
        self::assertSame([8, 8], [$result->get('total'), $result->get('processed')]);
        self::assertSame(
            [
                3 => 'row 3, price (from EK, Faktor): "n/a" in EK is not a number',
                4 => 'row 4, Menge: "viele" is not a whole number',
                5 => 'row 5, active (from Status): "aus" is not in the mapping\'s value table',
                6 => 'row 6, min_purchase (from Faktor): "1.5" is not a whole number',
                7 => 'row 7, the filter (from Status, Rang): "x" in Rang is not a number',
            ],
            $result->errors(),
        );

        $errors = Project::read($this->folder->path('errors.csv'));
        self::assertSame(
            [$header, ...array_slice($rows, offset: 1)],
            preg_replace('/^("([^"]|"")*"|[^;]*);/', replacement: '', subject: explode("\n", trim($errors))),
        );
        $mended = strtr($errors, [
            ';n/a;' => ';2,25;',
            ';viele;' => ';9;',
            ';aus;' => ';AN;',
            ';3;' => ';4;',
            ';x' => ';1',
        ]);
        self::assertSame(['created' => 5], $this->import($mended, $rules)->counts());
        self::assertSame(['EUR' => 4.5], $this->product('B')->prices()->gross());
    }

    public function test_a_doubtful_constant_and_a_row_that_grows_too_large_fail(): void
    {
        $doubtful = $this->importWithoutWrites("sku\nA\n", $this->rules(['weight' => ['value' => '1,125']]));
        self::assertStringStartsWith(
            'row 2, weight (from the mapping): "1,125" can be read with',
            $doubtful->errors()[2],
        );

        $rules = $this->rules(array_fill_keys(['description', 'keywords'], ['from' => array_fill(
            0,
            count: 9,
            value: 'text',
        )]));
        $large = $this->importWithoutWrites([['sku' => 'A', 'text' => str_repeat('x', times: 1 << 20)]], $rules);
        self::assertStringEndsWith('the mapping makes more than 16 MB of this row', $large->errors()[2]);
    }

    public function test_a_filter_may_leave_no_row(): void
    {
        foreach (['product' => 'product_number', 'category' => 'category_path'] as $type => $key) {
            $result = $this->import([[$key => 'A']], "--type={$type}", $this->mapping(['filter' => "{$key} == 'B'"]));

            self::assertSame(['skipped' => 1], $result->counts());
        }
    }

    public function test_a_broken_tree_fails_the_rows_below_the_break(): void
    {
        $tree = ['from' => 'title', 'tree' => ['id' => 'key', 'parent' => 'up']];
        $mapping = $this->mapping(['columns' => ['category_path' => $tree], 'filter' => 'key != 1']);
        $file = "key,up,title\n1,0,Top\n2,1,Good\n3,9,Lost\n4,4,Circle\n5,,One\n5,,Other\n6,5,Torn\n";
        $result = $this->tryImport($file, '--type=category', $mapping)->expect(Result::BAD_ROWS);

        $start = 'category_path (from title, key, up): the parent';
        self::assertSame(
            [
                4 => "row 4, {$start} \"9\" is the id of no row",
                5 => "row 5, {$start} \"4\" is its own ancestor, or over 50 levels up",
                8 => "row 8, {$start} \"5\" is the id of several rows",
            ],
            $result->errors(),
        );
        self::assertSame(['created' => 3, 'skipped' => 1, 'failed' => 3], $result->counts());
        $this->assertUnchangedBy("category_path\nTop > Good\n", '--type=category');
    }
}
