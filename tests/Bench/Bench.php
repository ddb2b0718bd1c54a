<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Bench;

use Fujin\Shuttle\Tests\Support\Database;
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
        self::print($scenarios, $sides);
    }

    /** @param list<Side> $sides take turns in this order, on a shop that is filled only once */
    public function runOn(Database $database, Scenario $scenario, array $sides): void
    {
        for ($run = 0; $run < $this->runs; ++$run) {
            foreach ($sides as $side) {
                self::measure($scenario, $side, $database);
            }
        }
        self::print([$scenario], $sides);
    }

    public function freshDatabase(): Database
    {
        return $this->server->createDatabase($this->schema);
    }

    /** @param list<Scenario> $scenarios */
    private function runOnFreshDatabase(array $scenarios, Side $side): void
    {
        $database = $this->freshDatabase();
        foreach ($scenarios as $scenario) {
            self::measure($scenario, $side, $database);
        }
    }

    private static function measure(Scenario $scenario, Side $side, Database $database): void
    {
        $measurement = Stopwatch::measure(($side->command)($scenario->workload), $database);
        $scenario->record($side, $measurement, $scenario->workload->verify($database));
        fprintf(STDERR, "%s, %s: %.2f s\n", $scenario->name, $side->name, $measurement->seconds);
    }

    /**
     * @param list<Scenario> $scenarios
     * @param list<Side> $sides
     */
    private static function print(array $scenarios, array $sides): void
    {
        $columns = "%-34s %-10s %8s %8s %9s %7s %7s %8s\n";
        printf("\n{$columns}", '', '', 'rows', 'seconds', 'rows/s', 'ratio', 'CPU s', 'peak MB');
        foreach ($scenarios as $scenario) {
            foreach ($sides as $side) {
                $summary = $scenario->summary($side);
                printf(
                    $columns,
                    $scenario->name,
                    $side->name,
                    number_format($scenario->workload->rows()),
                    number_format($summary->seconds, decimals: 2),
                    number_format($scenario->rate($side)),
                    count($sides) === 1 ? '' : sprintf('%.2fx', $scenario->speedup($side, $sides[count($sides) - 1])),
                    number_format($summary->cpuSeconds, decimals: 2),
                    number_format($summary->peakMegabytes),
                );
            }
        }
    }
}
