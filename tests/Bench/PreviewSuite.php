<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Bench;

use Fujin\Shuttle\Tests\Support\Database;
use Fujin\Shuttle\Tests\Support\Folder;

/** Dry runs beside their real runs: of new products, and of a file that changes nearly each of their cells. */
final readonly class PreviewSuite
{
    public function __construct(
        private Bench $bench,
        private Side $ours,
    ) {}

    public function run(int $size): void
    {
        [$generator, $today, $tomorrow] = [new Generator($size), new Folder(), new Folder()];
        $list = $today->path('changes.csv');
        $products = static fn(Database $database): int => $database->sql->count('product');
        $listed = static fn(string $line): \Closure => static fn(): int => Lines::count($list, $line);
        $first = Job::import('product', $generator->write('product', $today), $size, $products);
        $changed = Job::import('product', $generator->write('product', $tomorrow), $size, $products);
        $withList = ['--dry-run', "--changes={$list}"];
        $scenarios = [
            $new = new Scenario('New: dry, list', $first->with($withList, $listed(',product_number,'))),
            new Scenario('New: real', $first),
            $same = new Scenario('Same: dry', $first->with(['--dry-run'])),
            $again = new Scenario('Same: real', $first),
            $table = new Scenario('Changed: dry', $changed->with(['--dry-run'])),
            $full = new Scenario('Changed: dry, list', $changed->with($withList, $listed(',description,'))),
            new Scenario('Changed: real', $changed->with(['--force'])),
        ];
        $this->bench->run($scenarios, [$this->ours]);

        $summary = fn(Scenario $scenario): Measurement => $scenario->summary($this->ours);
        $dry = array_map($summary, [$new, $same, $table, $full]);
        echo "\n";
        Target::atMost(0, array_sum(array_column($dry, 'writeStatements')), 'Dry runs: write statements');
        Target::atMost(256, max(array_column($dry, 'peakMegabytes')), 'Dry runs: peak MB');
        Target::atMost(1.2, $summary($same)->seconds / $summary($again)->seconds, 'Same file: dry time by real');
    }
}
