<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Platform\Format;

use Fujin\Shuttle\Tests\Support\Awkward;
use Fujin\Shuttle\Tests\Support\AwkwardCatalog;
use Fujin\Shuttle\Tests\Support\DataTypes;
use Fujin\Shuttle\Tests\Support\FreshShop;
use Fujin\Shuttle\Tests\Support\ImportTestCase;
use Fujin\Shuttle\Tests\Support\NamedState;
use Fujin\Shuttle\Tests\Support\Project;
use Fujin\Shuttle\Tests\Support\Result;

final class ExportTest extends ImportTestCase
{
    private const COLUMNS = '--columns=name,price,ean,active,tags';

    private const ROW = ['name' => '=Größe', 'price' => '1.234', 'ean' => '007', 'tags' => 'A|B'];

    /**
     * @testWith [4, "--format=xlsx"]
     *           [5, "--format=jsonl"]
     *           [6, "--delimiter=;", "--decimal-mark=,", "--encoding=utf-8-bom", "--line-end=crlf"]
     *           [7, "--delimiter=|"]
     */
    public function test_an_awkward_catalog_moves_in_any_form(int $seed, string ...$form): void
    {
        $catalog = new AwkwardCatalog(new Awkward($seed));
        foreach (DataTypes::ALL as $type) {
            $this->import($catalog->rows($type), "--type={$type}", '--reindex=none');
        }
        $this->import([self::newProduct('Doubtful', ['price' => '1.234', 'weight' => '2.125'])], '--reindex=none');
        $state = NamedState::of($this->sql);
        $export = fn(string $type): string => $this->exportText("--type={$type}", '--locales=all', ...$form);
        $exports = array_combine(DataTypes::ALL, array_map($export, DataTypes::ALL));

        FreshShop::database();
        foreach ($exports as $type => $file) {
            $this->import($file, "--type={$type}", '--reindex=none');
        }
        $moved = NamedState::of($this->sql);
        self::assertSame([[], []], [array_diff($state, $moved), array_diff($moved, $state)]);
    }

    public function test_csv_takes_the_chosen_dialect(): void
    {
        $this->create('A', self::ROW);
        $dialect = ['--delimiter=;', '--decimal-mark=,', '--encoding=windows-1252', '--line-end=crlf'];

        self::assertSame("product_number;name;price;ean;active;tags\r\nA;'=Gr\xF6\xDFe;1,2340;007;1;A|B\r\n", $this->exportText(
            self::COLUMNS,
            ...$dialect,
        ));
    }

    public function test_the_name_chooses_a_format_with_types(): void
    {
        $this->create('A', self::ROW);
        [$lines, $workbook] = [$this->folder->path('a.jsonl'), $this->folder->path('a.XLSX')];
        $this->console->output('export', $lines, self::COLUMNS);
        $this->console->output('export', $workbook, self::COLUMNS);

        self::assertSame(
            '{"product_number":"A","name":"=Größe","price":1.234,"ean":"007","active":true,"tags":["A","B"]}' . "\n",
            Project::read($lines),
        );
        $cells = simplexml_load_file("zip://{$workbook}#xl/worksheets/sheet1.xml")->sheetData->row[1]->c;
        self::assertSame(['=Größe', '1.234', '007'], array_map(strval(...), [
            $cells[1]->is->t,
            $cells[2]->v,
            $cells[3]->is->t,
        ]));
    }

    /**
     * @testWith ["a.csv", "has \"木\", which windows-1252 lacks", "--encoding=windows-1252"]
     *           ["a.xlsx", "the 32767 characters that an XLSX cell holds"]
     *           ["a.xml", "not written as .xml"]
     */
    public function test_what_a_form_cannot_hold_leaves_no_file(string $name, string $cause, string ...$options): void
    {
        $this->create('A', ['name' => 'Oak 木', 'description' => str_repeat('long ', times: 7_000)]);

        $export = $this->console->startCommand('export', $this->folder->path($name), '--json', ...$options);
        (new Result($export))->expectFailure($cause);
        self::assertFileDoesNotExist($this->folder->path($name));
    }
}
