<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Bench;

use Fujin\Shuttle\Tests\Support\Csv;
use Fujin\Shuttle\Tests\Support\Database;
use Fujin\Shuttle\Tests\Support\Folder;
use Random\Engine\Mt19937;
use Random\Randomizer;

/** Jobs in a filled shop, beside the least SQL that does as much. */
final readonly class BareSqlSuite
{
    private const SOURCE_TABLES = [
        'product',
        'product_translation',
        'product_visibility',
        'product_category',
        'product_property',
    ];
    private const SMALL_FILE_ROWS = 5_000;

    private Folder $folder;

    /** @param string|null $catalog a product file that fills the shop, in place of a generated one */
    public function __construct(
        private Bench $bench,
        private Side $ours,
        private ?string $catalog,
    ) {
        $this->folder = new Folder();
    }

    public function inventory(int $size): void
    {
        $large = $this->shop($size, $this->catalog);
        $all = $large->sql->count('product');
        $few = min($all, self::SMALL_FILE_ROWS);
        [, $share] = $this->timeInventory('Inventory', $large, $all);
        [$inLarge] = $this->timeInventory('Small file, large shop', $large, $few);
        [$inSmall] = $this->timeInventory('Small file, small shop', $this->shop($few, null), $few);

        echo "\n";
        Target::atLeast(0.25, $share, 'Inventory: share of the rate of one UPDATE');
        Target::atMost(1, $inLarge, 'Small file, large shop: seconds');
        Target::atMost(1.5, $inLarge / $inSmall, 'Small file: large shop by small shop');
    }

    public function export(int $size): void
    {
        $shop = $this->shop($size, $this->catalog);
        $file = $this->folder->path('export.csv');
        $select = $this->client(
            'SELECT *',
            $shop,
            'SELECT * FROM ' . implode('; SELECT * FROM ', self::SOURCE_TABLES),
            $file,
        );
        // Each product has one line with its price's JSON from the client, and one with its visibility from us.
        $exported = static fn(): int => (
            Lines::count($file, holding: '"gross"') + Lines::count($file, holding: 'Storefront:')
        );
        $scenario = new Scenario('Product export', Job::export(
            'product',
            $file,
            $shop->sql->count('product'),
            $exported,
        ));
        $this->bench->runOn($shop, $scenario, [$this->ours, $select]);

        echo "\n";
        Target::atMost(2, $scenario->speedup($select, $this->ours), 'Product export: time by that of SELECT *');
    }

    /** @return array{float, float} our seconds, and our share of the rate of one UPDATE */
    private function timeInventory(string $name, Database $shop, int $rows): array
    {
        $numbers = $shop->sql->column("SELECT product_number FROM product ORDER BY product_number LIMIT {$rows}");
        $row = static fn(string $number): array => [
            'product_number' => $number,
            'stock' => 1_000 + (crc32($number) % 500),
        ];
        $shuffled = (new Randomizer(new Mt19937(1)))->shuffleArray($numbers);
        $file = $this->folder->write('inventory.csv', Csv::write(array_map($row, $shuffled)));

        $which = $rows === $shop->sql->count('product')
            ? ''
            : 'WHERE product_number <= ' . $shop->sql->pdo->quote(end($numbers));
        // It also makes each row differ from the file again.
        $sql = "UPDATE product SET stock = stock + 1, available_stock = available_stock + 1, updated_at = UTC_TIMESTAMP(3) {$which}";
        $update = $this->client('one UPDATE', $shop, $sql, '/dev/null');
        $since = $shop->sql->value('SELECT UTC_TIMESTAMP(3)');
        $changed = static function () use ($shop, &$since): int {
            [$before, $since] = [$since, $shop->sql->value('SELECT UTC_TIMESTAMP(3)')];

            return $shop->sql->count("product WHERE updated_at > '{$before}'");
        };
        $scenario = new Scenario($name, Job::import('inventory', $file, $rows, $changed));
        $this->bench->runOn($shop, $scenario, [$this->ours, $update]);

        return [$scenario->summary($this->ours)->seconds, $scenario->speedup($this->ours, $update)];
    }

    private function shop(int $size, ?string $catalog): Database
    {
        $products = new ProductImport($catalog ?? (new Generator($size))->write('product', $this->folder));
        $shop = $this->bench->freshDatabase();
        Stopwatch::measure(($this->ours->command)($products), $shop);

        return $shop;
    }

    private function client(string $name, Database $shop, string $sql, string $output): Side
    {
        $server = $shop->server;
        // In a file, so that no message shows the password.
        $login = $this->folder->write(
            'client.cnf',
            "[client]\npassword=\"" . addcslashes($server->password, characters: '\\"') . '"',
        );
        $words = [
            "--defaults-file={$login}",
            '--protocol=tcp',
            "-h{$server->host}",
            "-P{$server->port}",
            "-u{$server->user}",
            "-e{$sql}",
            $shop->name,
        ];

        return Side::other(
            'mariadb ' . implode(' ', array_map(escapeshellarg(...), $words)) . ' >' . escapeshellarg($output),
            $name,
        );
    }
}
