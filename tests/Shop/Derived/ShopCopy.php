<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Shop\Derived;

use Fujin\Shuttle\Tests\Shop\Support\RealShop;
use Fujin\Shuttle\Tests\Support\Database;
use Fujin\Shuttle\Tests\Support\Server;
use Fujin\Shuttle\Tests\Support\Snapshot;
use Fujin\Shuttle\Tests\Support\Sql;
use Symfony\Component\Process\Process;

/** The real shop's code on a copy of its database, with caches of its own, so that a test may change any setting. */
final readonly class ShopCopy
{
    public Sql $sql;

    private Database $database;

    private Snapshot $snapshot;

    private string $original;

    private string $caches;

    public function __construct(
        private RealShop $shop,
    ) {
        $name = 'fujin_test_' . bin2hex(random_bytes(4));
        $this->original = (string) $shop->sql->value('SELECT DATABASE()');
        $shop->sql->execute("CREATE DATABASE {$name} CHARACTER SET utf8mb4 COLLATE utf8mb4_unicode_ci");
        $this->database = new Database(new Server($shop->databaseUrl()), $name);
        $this->sql = $this->database->sql;
        $this->caches = $shop->temporaryCaches();

        $tables = $shop->sql->column("SHOW FULL TABLES WHERE Table_type = 'BASE TABLE'");
        $this->sql->execute('SET foreign_key_checks = 0');
        foreach ($tables as $table) {
            $this->sql->pdo->exec((string) $shop->sql->rows("SHOW CREATE TABLE `{$table}`")[0]['Create Table']);
        }
        $this->copy($tables);
        $this->snapshot = new Snapshot($this->sql);
    }

    public function reset(): void
    {
        $this->copy($this->snapshot->changedTables());
        $this->start('cache:pool:clear', 'cache.object', 'cache.app')->wait();
    }

    public function start(string ...$arguments): Process
    {
        $process = $this->shop->command(...$arguments);
        $process->start(env: $this->environment());

        return $process;
    }

    /** @return array<string, string> */
    public function environment(): array
    {
        return ['DATABASE_URL' => $this->database->url(), 'APP_CACHE_DIR' => $this->caches];
    }

    /** Categories first, since the product indexer reads their paths. */
    public function refreshIndex(): void
    {
        foreach (['category.indexer', 'product.indexer'] as $indexer) {
            $process = $this->start('dal:refresh:index', "--only={$indexer}");
            if ($process->wait() !== 0) {
                throw new \RuntimeException($process->getOutput() . $process->getErrorOutput());
            }
        }
    }

    /** @param list<int|string|null> $tables */
    private function copy(array $tables): void
    {
        $this->sql->execute('SET foreign_key_checks = 0');
        foreach ($tables as $table) {
            $stored = $this->sql->column(
                "SHOW COLUMNS FROM `{$table}` WHERE Extra NOT REGEXP '(STORED|VIRTUAL) GENERATED'",
            );
            $columns = '`' . implode('`, `', $stored) . '`';
            $this->sql->execute("DELETE FROM `{$table}`");
            $this->sql->execute(
                "INSERT INTO `{$table}` ({$columns}) SELECT {$columns} FROM `{$this->original}`.`{$table}`",
            );
        }
        $this->sql->execute('SET foreign_key_checks = 1');
    }
}
