<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Platform\Format;

use Fujin\Shuttle\Tests\Support\Csv;
use Fujin\Shuttle\Tests\Support\DataTypes;
use Fujin\Shuttle\Tests\Support\Formats;
use Fujin\Shuttle\Tests\Support\FreshShop;
use Fujin\Shuttle\Tests\Support\ImportTestCase;
use Fujin\Shuttle\Tests\Support\NamedState;
use Fujin\Shuttle\Tests\Support\Project;
use Fujin\Shuttle\Tests\Support\Result;
use Symfony\Component\Process\Process;

final class ImportTest extends ImportTestCase
{
    /** @return iterable<string, array{string}> */
    public static function formats(): iterable
    {
        foreach (Formats::ALL as $format) {
            yield $format => [$format];
        }
    }

    /** @dataProvider formats */
    public function test_the_examples_give_the_same_shop_as_in_csv(string $format): void
    {
        $load = function (\Closure $convert): array {
            foreach (DataTypes::ALL as $type) {
                $example = Project::read(Project::path("docs/examples/{$type}.csv"));
                $this->import($convert($example), "--type={$type}", '--reindex=none');
            }

            return NamedState::of($this->sql);
        };
        $expected = $load(static fn(string $csv): string => $csv);
        FreshShop::database();

        self::assertEqualsCanonicalizing($expected, $load(fn(string $csv): string => $this->convert($csv, $format)));
    }

    /** @dataProvider formats */
    public function test_a_file_that_is_cut_off_writes_nothing(string $format): void
    {
        $file = $this->convert(Csv::write(self::catalog(50)), $format);

        $this->importWithoutWrites(substr($file, offset: 0, length: -5), '--batch-size=1')->expectFailure('cut off');
    }

    /** @dataProvider formats */
    public function test_the_error_file_imports_with_the_same_options_once_corrected(string $format): void
    {
        $rows = [self::newProduct('A', ['stock' => 1]), self::newProduct('B', ['stock' => 'abc', 'name' => '=Größe'])];
        $options = [
            '--format=' . explode('.', $format)[0],
            '--record-path=' . ($format === 'xml' ? 'record' : 'records'),
        ];
        $result = $this->tryImport($this->convert(Csv::write($rows), $format), ...$options)->expect(Result::BAD_ROWS);
        $this->import(
            str_replace(',abc', replace: ',3', subject: Project::read($result->get('errorFile'))),
            ...$options,
        );

        self::assertSame(['A' => 1, 'B' => 3], $this->all('stock'));
        self::assertSame('=Größe', $this->product('B')->text('name'));
    }

    /**
     * @testWith ["csv.gz", "--track"]
     *           ["xlsx", "--reindex=none"]
     *           ["jsonl", "--reindex=none"]
     */
    public function test_standard_input_is_read_like_a_file(string $format, string $option): void
    {
        $command = [Project::path('bin/console'), 'fujin:shuttle:run', '-', '--json', $option];
        $input = $this->convert(Csv::write(self::catalog(2)), $format);
        $import = new Process($command, env: ['DATABASE_URL' => $this->database->url()], input: $input);
        $import->start();

        self::assertSame(['created' => 2], (new Result($import))->counts());
    }

    /**
     * @testWith ["xlsx"]
     *           ["json"]
     */
    public function test_a_typed_number_needs_no_decimal_mark_and_heeds_none(string $format): void
    {
        $row = ['ean' => '4006381333931', 'price' => '1.234', 'stock' => 'abc'];
        $file = $this->convert(Csv::write([self::newProduct('A', $row)]), $format);
        $errors = Project::read($this->tryImport($file, '--decimal-mark=,')->get('errorFile'));
        $this->import(str_replace(',abc', replace: ',3', subject: $errors), '--decimal-mark=,');
        $this->import($this->convert(Csv::write([self::newProduct('B', ['stock' => 3] + $row)]), $format));

        self::assertSame(['A' => '4006381333931', 'B' => '4006381333931'], $this->all('ean'));
        self::assertSame(['EUR' => 1.234], $this->product('A')->prices()->gross());
        self::assertSame(['EUR' => 1.234], $this->product('B')->prices()->gross());
    }

    public function test_nested_json_and_xml_fill_translations_currencies_and_lists(): void
    {
        $this->import(
            '[{"productNumber": "A", "name": {"en-GB": "Oak", "de-DE": "Eiche"}, "price": {"EUR": 10, "USD": 12},
            "tags": ["New", "A|B"], "property": {"Color": ["Red", "Blue"]}, "custom_fields": {"care": "Oil"}, "active": false}]',
        );

        $this->assertUnchangedBy(
            '<shop><item product-number="A"><name lang="de-DE">Eiche</name><price currency="USD">12</price>
            <tags><tag>A|B</tag><tag>New</tag></tags><custom><care>Oil</care></custom></item></shop>',
        );
        self::assertSame(
            [[
                'product_number' => 'A',
                'name.de-DE' => 'Eiche',
                'price.USD' => '12',
                'tags' => 'A\|B|New',
                'property.Color' => 'Blue|Red',
                'active' => '0',
            ]],
            $this->export('--columns=name.de-DE,price.USD,tags,property.Color,active'),
        );
    }

    public function test_several_values_for_one_fail_the_row(): void
    {
        $result = $this->importWithoutWrites('[{"product_number": "A", "name": ["Oak", "Ash"], "price": 1}]');

        self::assertSame(
            [1 => 'row 1, name: "Oak|Ash" is several values, but the column takes one'],
            $result->errors(),
        );
    }

    public function test_a_feed_without_records_is_a_clean_run(): void
    {
        self::assertSame([], $this->importWithoutWrites('{"products": []}')->expect(Result::CLEAN)->counts());
    }

    private function convert(string $csv, string $format): string
    {
        return Project::read(Formats::convert($this->folder->write('source', $csv), $format));
    }
}
