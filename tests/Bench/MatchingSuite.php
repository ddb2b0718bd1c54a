<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Bench;

use Fujin\Shuttle\Tests\Support\Database;
use Fujin\Shuttle\Tests\Support\Folder;

/** The same products under each key, and in Shopware's own files. */
final readonly class MatchingSuite
{
    private Folder $folder;

    public function __construct(
        private Bench $bench,
        private Side $ours,
        private int $size,
    ) {
        $this->folder = new Folder();
    }

    public function keys(): void
    {
        $product = static fn(int $index): array => [
            'id' => md5("p{$index}"),
            'ean' => 4_000_000_000_000 + $index,
            'custom.erp' => "E{$index}",
            ...ShopwareRows::basics($index),
            'tax_rate' => 19,
            'visibility' => 'Storefront',
        ];
        $file = $this->write('keys', $this->size, $product);
        $keys = ['product_number', 'id', 'ean', 'custom.erp'];
        $sides = array_map(
            fn(string $key): Side => new Side(
                $key,
                fn(Workload $workload): string => ($this->ours->command)($workload) . " --match-by={$key}",
            ),
            $keys,
        );
        $scenarios = self::twice('Products', $this->job($file, $this->size, 'product'));
        $this->bench->run($scenarios, $sides);

        echo "\n";
        foreach ($scenarios as $scenario) {
            $slowest = max(array_map(static fn(Side $side): float => $scenario->speedup($sides[0], $side), $sides));
            Target::atMost(1.5, $slowest, "{$scenario->name}: the slowest key's time by the number's");
        }
    }

    public function shopware(): void
    {
        $rules = $this->folder->write('rules.csv', "name,conditions\nTrade,[]\n");
        $database = $this->bench->freshDatabase();
        $countRules = static fn(Database $it): int => (int) $it->sql->value(
            'SELECT COUNT(*) FROM rule WHERE name = "Trade"',
        );
        $this->bench->runOn($database, new Scenario('Rule', Job::import('rules', $rules, 1, $countRules)), [
            $this->ours,
        ]);
        $id = static fn(string $query): string => bin2hex((string) $database->sql->value($query));
        $jobs = $this->shopwareJobs(
            new ShopwareRows(
                $this->size,
                $id('SELECT MIN(navigation_category_id) FROM sales_channel'),
                $id('SELECT MIN(id) FROM tax WHERE tax_rate = 19'),
                $id('SELECT id FROM rule WHERE name = "Trade"'),
            ),
        );
        foreach ($jobs as $name => $job) {
            // The first run of each changes the database, and so happens once.
            $once = Stopwatch::measure(($this->ours->command)($job), $database);
            $job->verify($database);
            printf("\n%s, first load: %.2f s, %d MB\n", $name, $once->seconds, $once->peakMegabytes);
            $this->bench->runOn($database, new Scenario("{$name}: again", $job), [$this->ours]);
        }
    }

    /** @return array<string, Job> by table */
    private function shopwareJobs(ShopwareRows $rows): array
    {
        $jobs = [];
        foreach ([
            'category' => [$rows->category(...), ShopwareRows::CATEGORIES],
            'property_group_option' => [$rows->option(...), ShopwareRows::OPTIONS],
            'product' => [$rows->product(...), $this->size],
            'product_price' => [$rows->tier(...), $this->size],
            'product_cross_selling' => [$rows->crossSelling(...), $this->size],
        ] as $table => [$row, $size]) {
            $jobs[$table] = $this->job($this->write($table, $size, $row, ';'), $size, $table);
        }

        return $jobs;
    }

    /** @return list<Scenario> */
    private static function twice(string $name, Job $job): array
    {
        return [new Scenario("{$name}: first load", $job), new Scenario("{$name}: again", $job)];
    }

    private function job(string $file, int $rows, string $table): Job
    {
        // The shop comes with a root category.
        $stored = static fn(Database $database): int => $database->sql->count($table) - (int) ($table === 'category');

        return Job::import('product', $file, $rows, $stored);
    }

    /** @param \Closure(int): array<string, int|string> $row */
    private function write(string $name, int $rows, \Closure $row, string $separator = ','): string
    {
        $file = new \SplFileObject($this->folder->path("{$name}.csv"), mode: 'w');
        $file->fputcsv(array_keys($row(0)), $separator, escape: '');
        for ($index = 0; $index < $rows; $index++) {
            $file->fputcsv($row($index), $separator, escape: '');
        }

        return $file->getPathname();
    }
}
