<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Bench;

use Fujin\Shuttle\Tests\Support\Database;
use Fujin\Shuttle\Tests\Support\Folder;
use Fujin\Shuttle\Tests\Support\Formats;

/** The same products in each format. They are imported into a shop that has them, where reading weighs most. */
final readonly class FormatSuite
{
    private Folder $folder;

    public function __construct(
        private Bench $bench,
        private Side $ours,
    ) {
        $this->folder = new Folder();
    }

    public function run(int $size): void
    {
        $csv = (new Generator($size))->write('product', $this->folder);
        $products = static fn(Database $database): int => $database->sql->count('product');
        $import = static fn(string $file): Job => Job::import('product', $file, $size, $products);
        $scenarios = [new Scenario('csv: first load', $import($csv)), new Scenario('csv: again', $import($csv))];
        foreach (Formats::ALL as $format) {
            $scenarios[] = new Scenario("{$format}: again", $import(Formats::convert($csv, $format)));
        }
        foreach (['csv', 'xlsx', 'jsonl'] as $format) {
            $file = $this->folder->path("export.{$format}");
            $exported = static fn(): int => $format === 'xlsx'
                ? self::rowsOfSheet($file)
                : Lines::count($file, Generator::MARK);
            $scenarios[] = new Scenario("{$format}: export", Job::export('product', $file, $size, $exported));
        }
        $this->bench->run($scenarios, [$this->ours]);

        $summaries = array_map(fn(Scenario $scenario): Measurement => $scenario->summary($this->ours), $scenarios);
        $writes = array_column(array_slice($summaries, offset: 1), 'writeStatements');
        echo "\n";
        Target::atMost(0, array_sum($writes), 'After the first load: write statements');
        Target::atMost(256, max(array_column($summaries, 'peakMegabytes')), 'Any format: peak MB');
    }

    private static function rowsOfSheet(string $workbook): int
    {
        $sheet = fopen("zip://{$workbook}#xl/worksheets/sheet1.xml", mode: 'r');
        $rows = 0;
        while (($row = stream_get_line($sheet, length: 1 << 20, ending: '</row>')) !== false) {
            $rows += (int) str_contains($row, Generator::MARK);
        }

        return $rows;
    }
}
