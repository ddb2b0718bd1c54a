<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Bench;

use Fujin\Shuttle\Tests\Support\Database;
use Fujin\Shuttle\Tests\Support\Project;

/** A first load and a later file, with derived data, and then the undo of each. Each happens once. */
final readonly class UndoSuite
{
    public function __construct(
        private Database $database,
    ) {}

    public function run(string ...$files): void
    {
        $imports = [];
        foreach ($files as $file) {
            $before = $this->offers();
            $seconds = $this->time('fujin:shuttle:run', $file, '--track')->seconds;
            $job = (string) $this->database->sql->value(
                'SELECT HEX(id) FROM fujin_job ORDER BY created_at DESC LIMIT 1',
            );
            $bytes = (int) $this->database->sql->value(
                'SELECT SUM(LENGTH(data)) FROM fujin_undo WHERE job_id = UNHEX(?)',
                $job,
            );
            $imports[] = [$file, $before, $seconds, $job, $bytes];
        }
        foreach (array_reverse($imports) as [$file, $before, $seconds, $job, $bytes]) {
            $undo = $this->time('fujin:shuttle:undo', $job, '-n');
            if ($this->offers() !== $before) {
                throw new \RuntimeException("The undo of {$file} has left other products, prices or stocks");
            }
            printf(
                "%s: import %.2f s, records %.1f MB, undo %.2f s (%.2fx) and %d MB\n",
                basename($file),
                $seconds,
                $bytes / 1e6,
                $undo->seconds,
                $undo->seconds / $seconds,
                $undo->peakMegabytes,
            );
        }
    }

    private function time(string ...$arguments): Measurement
    {
        $words = array_map(escapeshellarg(...), [Project::path('bin/console'), ...$arguments, '--quiet']);

        return Stopwatch::measure(implode(' ', $words), $this->database);
    }

    private function offers(): int
    {
        return (int) $this->database->sql->value(
            'SELECT SUM(CRC32(CONCAT(product_number, price, stock))) FROM product',
        );
    }
}
