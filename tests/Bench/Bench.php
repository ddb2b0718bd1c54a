<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Bench;

use Fujin\Shuttle\Tests\Support\Schema;
use Fujin\Shuttle\Tests\Support\Server;

/** Runs scenarios and prints their medians. */
final readonly class Bench
{
    public function __construct(
        private Server $server,
        private Schema $schema,
        private int $runs,
    ) {}

    /**
     * @param list<Scenario> $scenarios run in this order, on a fresh database for each side and run
     * @param list<Side> $sides
     */
    public function run(array $scenarios, array $sides): void
    {
        for ($run = 0; $run < $this->runs; ++$run) {
            // The sides take turns at going first, so that a drift of the machine favours neither.
            foreach (($run % 2) === 0 ? $sides : array_reverse($sides) as $side) {
                $this->runOnFreshDatabase($scenarios, $side);
            }
        }
        foreach ($scenarios as $scenario) {
            self::print($scenario, $sides);
        }
    }

    /** @param list<Scenario> $scenarios */
    private function runOnFreshDatabase(array $scenarios, Side $side): void
    {
        $database = $this->server->createDatabase($this->schema);
        foreach ($scenarios as $scenario) {
            $measurement = Stopwatch::measure(($side->command)($scenario->workload), $database);
            $scenario->record($side, $measurement, $scenario->workload->verify($database));
            fprintf(STDERR, "%s, %s: %.2f s\n", $scenario->name, $side->name, $measurement->seconds);
        }
    }

    /** @param list<Side> $sides */
    private static function print(Scenario $scenario, array $sides): void
    {
        $title = sprintf('%s, %s rows', $scenario->name, number_format($scenario->workload->rows()));
        printf("\n%-32s %8s %9s %7s %7s %8s\n", $title, 'seconds', 'rows/s', 'ratio', 'CPU s', 'peak MB');
        foreach ($sides as $side) {
            $summary = $scenario->summary($side);
            printf(
                "  %-30s %8.2f %9s %6.2fx %7.2f %8.0f\n",
                $side->name,
                $summary->seconds,
                number_format($scenario->rate($side)),
                $scenario->speedup($side, $sides[count($sides) - 1]),
                $summary->cpuSeconds,
                $summary->peakMegabytes,
            );
        }
    }
}
