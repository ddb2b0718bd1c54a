<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Bench;

use Fujin\Shuttle\Tests\Shop\Derived\Dice;
use Fujin\Shuttle\Tests\Support\Checkout;
use Fujin\Shuttle\Tests\Support\Csv;
use Fujin\Shuttle\Tests\Support\Database;
use Fujin\Shuttle\Tests\Support\Folder;
use Fujin\Shuttle\Tests\Support\Project;
use Symfony\Component\Process\Process;

/** One customer orders without a break: in an idle shop, and while a file without stock changes each name and price. */
final class OrderSuite
{
    private const PRODUCTS_A_CART = 3;

    private const IDLE_SECONDS = 5;

    private const PAUSE_MICROSECONDS = 10_000;

    private readonly Folder $folder;

    private readonly Dice $dice;

    /** @var array<string, int> by binary id, as the orders so far must have left it */
    private array $stock = [];

    /** @param ?ShopSuite $shop for the real checkout; without it, only its statements are sent */
    public function __construct(
        private readonly Database $database,
        private readonly ?ShopSuite $shop,
        private readonly string $options,
    ) {
        $this->folder = new Folder();
        $this->dice = new Dice(1);
    }

    public function run(int $size, int $runs): void
    {
        $catalog = (new Generator($size))->write('product', $this->folder);
        Stopwatch::measure($this->command($catalog), $this->database);
        $this->stock = $this->storedStock();
        $order = $this->shop === null ? $this->bySql(...) : $this->shop->customer($this->database)->order(...);
        // The first order fills caches.
        $this->place($order, static fn(): bool => false);

        [$idle, $busy] = [[], []];
        for ($run = 1; $run <= $runs; ++$run) {
            $file = $this->update($catalog, $run);
            Stopwatch::settle($this->database->server);
            $end = microtime(true) + self::IDLE_SECONDS;
            $idle = [...$idle, ...$this->place($order, static fn(): bool => microtime(true) < $end)];

            $start = microtime(true);
            $import = Process::fromShellCommandline($this->command($file), timeout: null);
            $import->start(env: ['DATABASE_URL' => $this->database->url()]);
            $busy = [...$busy, ...$this->place($order, $import->isRunning(...))];
            fprintf(STDERR, "Update, beside orders: %.2f s\n", microtime(true) - $start);
            $this->verify($import, $size, $run);
        }

        printf(
            "\n%-20s %8s %10s %10s %10s %10s\n",
            'Order latency',
            'orders',
            'median ms',
            '95% ms',
            '99% ms',
            'worst ms',
        );
        self::print('Idle shop', $idle);
        self::print('During the update', $busy);
        echo "\nNo order has failed, and each product's stock is its former one less what was ordered.\n";
    }

    /**
     * An order that fails ends the bench.
     *
     * @param \Closure(list<string>): float $order
     * @param \Closure(): bool $goesOn
     * @return non-empty-list<float> the seconds of each
     */
    private function place(\Closure $order, \Closure $goesOn): array
    {
        [$seconds, $products] = [[], array_map(strval(...), array_keys($this->stock))];
        do {
            $pick = fn(): string => $this->dice->one($products);
            $cart = array_values(array_unique(array_map($pick, range(1, self::PRODUCTS_A_CART))));
            $seconds[] = $order($cart);
            foreach ($cart as $product) {
                --$this->stock[$product];
            }
            usleep(self::PAUSE_MICROSECONDS);
        } while ($goesOn());

        return $seconds;
    }

    /** @param list<string> $cart */
    private function bySql(array $cart): float
    {
        $start = microtime(true);
        (new Checkout($this->database->sql))->order($cart);

        return microtime(true) - $start;
    }

    private function verify(Process $import, int $size, int $run): void
    {
        $renamed = $this->database->sql->count("product_translation WHERE name LIKE '% Mk {$run}'");
        if (!$import->isSuccessful() || $renamed !== $size) {
            throw new \RuntimeException(
                "The update has changed {$renamed} of {$size} products\n{$import->getErrorOutput()}",
            );
        }
        $lost = count(array_diff_assoc($this->stock, $this->storedStock()));
        if ($lost > 0) {
            throw new \RuntimeException("{$lost} products have lost a change of their stock");
        }
    }

    /** @return array<string, int> a stock that differs from the available one counts as wrong */
    private function storedStock(): array
    {
        return $this->database->sql->pairs(
            'SELECT id, IF(stock = available_stock, stock, NULL) FROM product WHERE product_number LIKE ?',
            Generator::MARK . '%',
        );
    }

    private function update(string $catalog, int $run): string
    {
        $change = static fn(array $row): array => [
            'product_number' => $row['product_number'],
            'name' => "{$row['name']} Mk {$run}",
            'price' => (string) ((float) $row['price'] + $run),
        ];

        return $this->folder->write('update.csv', Csv::write(array_map($change, Csv::read(Project::read($catalog)))));
    }

    private function command(string $file): string
    {
        $import = Job::indexedImport($file, rows: 0, imported: static fn(): int => 0);

        return $this->shop === null
            ? (Side::ours($this->options)->command)($import)
            : "{$this->shop->console(...$import->arguments())} {$this->options}";
    }

    /** @param non-empty-list<float> $seconds */
    private static function print(string $name, array $seconds): void
    {
        sort($seconds);
        $at = static fn(float $share): float => 1000 * $seconds[(int) ceil($share * count($seconds)) - 1];
        printf(
            "%-20s %8d %10.1f %10.1f %10.1f %10.1f\n",
            $name,
            count($seconds),
            ...array_map($at, [0.5, 0.95, 0.99, 1]),
        );
    }
}
