<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Import;

use Fujin\Shuttle\Tests\Support\Csv;
use Fujin\Shuttle\Tests\Support\ImportTestCase;
use Fujin\Shuttle\Tests\Support\Project;
use Fujin\Shuttle\Tests\Support\Result;

final class ErrorFileTest extends ImportTestCase
{
    public function test_it_holds_the_failed_rows_with_their_reason_first(): void
    {
        $bad = self::newProduct('B', ['name' => "Größe \"M\",\nblue", 'stock' => 'abc', 'unknown' => 'kept']);
        $content = $this->errorFileOf([self::newProduct('A'), $bad]);

        self::assertStringStartsWith("\u{FEFF}_error,", $content);
        self::assertSame([['_error' => 'row 3, stock: "abc" is not a whole number'] + $bad], Csv::read($content));
    }

    public function test_once_corrected_it_imports_without_a_warning(): void
    {
        $content = $this->errorFileOf([self::newProduct('A'), self::newProduct('B', ['stock' => 'abc'])]);
        $result = $this->import(str_replace(',abc', replace: ',3', subject: $content));

        self::assertSame([['created' => 1], []], [$result->counts(), $result->warnings()]);
        self::assertSame(['A' => 0, 'B' => 3], $this->all('stock'));
    }

    public function test_a_row_that_fails_again_gets_only_its_new_reason(): void
    {
        $first = $this->errorFileOf([self::newProduct('A'), self::newProduct('B', ['stock' => 'abc'])]);
        $second = $this->errorFileOf($first);

        self::assertSame(str_replace('row 3', replace: 'row 2', subject: $first), $second);
    }

    public function test_no_cell_runs_as_a_formula_and_each_imports_back_unchanged(): void
    {
        $cells = ['name' => '=1+1', 'meta_title' => '@home', 'keywords' => '+plus', 'pack_unit' => '-minus'];
        $content = $this->errorFileOf([self::newProduct('A', $cells + ['stock' => 'abc'])]);
        $this->import(str_replace(',abc', replace: ',3', subject: $content));

        foreach ($cells as $header => $cell) {
            self::assertSame("'{$cell}", Csv::read($content)[0][$header]);
            self::assertSame($cell, $this->product('A')->text($header));
        }
    }

    public function test_it_holds_every_failed_row_in_file_order_though_the_report_is_cut(): void
    {
        $rows = self::catalog(1_200, ['stock' => 'abc']);
        $result = $this->tryImport($rows, '--batch-size=50');

        self::assertSame(['failed' => 1_200], $result->counts());
        self::assertSame(range(2, end: 101), array_keys($result->errors()));
        $failed = Csv::read(Project::read($result->get('errorFile')));
        self::assertSame(array_column($rows, 'product_number'), array_column($failed, 'product_number'));
    }

    public function test_a_clean_run_writes_none(): void
    {
        self::assertNull($this->create('A')->get('errorFile'));
        self::assertFileDoesNotExist($this->folder->path('errors.csv'));
    }

    /** @param string|list<array<string, int|string>> $file */
    private function errorFileOf(string|array $file): string
    {
        return Project::read($this->tryImport($file)->expect(Result::BAD_ROWS)->get('errorFile'));
    }
}
