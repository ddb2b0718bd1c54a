<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Bench;

use Fujin\Shuttle\Tests\Shop\Support\RealShop;
use Fujin\Shuttle\Tests\Shop\Support\WebServer;
use Fujin\Shuttle\Tests\Support\Database;
use Fujin\Shuttle\Tests\Support\Folder;
use Fujin\Shuttle\Tests\Support\Schema;
use Fujin\Shuttle\Tests\Support\Server;
use Fujin\Shuttle\Tests\Support\Shop;
use Symfony\Component\Process\Process;

/** From the command's start until all indexing is done, with the code of the shop at SHOPWARE_ROOT. */
final readonly class ShopSuite
{
    private RealShop $shop;

    private Folder $folder;

    public Bench $bench;

    private string $caches;

    /** Each run gets a copy of the shop's database, which must hold no product. */
    public function __construct(Server $server, int $runs)
    {
        $this->shop = getenv('SHOPWARE_ROOT') === false
            ? throw new \RuntimeException('Set SHOPWARE_ROOT')
            : RealShop::get();
        $this->folder = new Folder();
        $this->bench = new Bench($server, Schema::dump($this->dump()), $runs);
        $this->caches = $this->shop->temporaryCaches();
    }

    /** @param string|null $against a shell command that imports `{}` and indexes nothing */
    public function run(string $file, ?string $changedFile, ?string $against, string $options): void
    {
        $first = new Scenario('First load, indexed', new IndexedImport((string) realpath($file)));
        $nightly = $changedFile === null
            ? null
            : new Scenario('Changed file', new IndexedImport((string) realpath($changedFile)));
        $ours = new Side(
            'ours',
            fn(Workload $workload): string => "{$this->console(...$workload->arguments())} {$options}",
        );
        $other = $against === null
            ? null
            : new Side('other', function (Workload $workload) use ($against, $first): string {
                $import = (Side::other($against)->command)($workload);
                $index = fn(string $entity): string => $this->console('dal:refresh:index', "--only={$entity}.indexer");

                // For the changed file, the target is set against the bare SQL.
                return $workload === $first->workload
                    ? "{$import} && {$index('category')} && {$index('product')}"
                    : $import;
            });

        $this->warmUp();
        $this->bench->run(array_values(array_filter([$first, $nightly])), array_values(array_filter([$ours, $other])));
        if ($other === null) {
            return;
        }
        echo "\n";
        Target::atLeast(15, $first->speedup($ours, $other), 'First load, indexed: ratio');
        if ($nightly !== null) {
            Target::atLeast(2, $nightly->speedup($ours, $other), 'Changed file, indexed, to bare SQL: ratio');
        }
    }

    /** Compiles the container and runs the probe, which a shop does once. */
    public function warmUp(): void
    {
        Stopwatch::measure($this->console('fujin:shuttle:reindex'), $this->bench->freshDatabase());
    }

    /** In a copy of the shop that sends no mail. */
    public function customer(Database $copy): Customer
    {
        (new Shop($copy->sql))->configure('core.mailerSettings.disableDelivery', value: true);
        $environment = [
            'DATABASE_URL' => $copy->url(),
            'APP_CACHE_DIR' => $this->caches,
            'MAILER_DSN' => 'null://null',
        ];

        return new Customer(new WebServer($this->shop->root, environment: $environment), $copy->sql);
    }

    public function publicFile(string $path): string
    {
        return "{$this->shop->root}/public/{$path}";
    }

    public function console(string ...$arguments): string
    {
        $command = $this->shop->command(...$arguments)->getCommandLine();

        return sprintf(
            'cd %s && APP_CACHE_DIR=%s %s --quiet',
            escapeshellarg($this->shop->root),
            escapeshellarg($this->caches),
            $command,
        );
    }

    private function dump(): string
    {
        $source = new Server($this->shop->databaseUrl());
        $file = $this->folder->path('shop.sql');
        $address = ["--host={$source->host}", "--port={$source->port}", "--user={$source->user}"];
        $name = (string) $this->shop->sql->value('SELECT DATABASE()');
        // An installation leaves indexing messages in the queue, which would count as our unfinished work.
        $options = ['--hex-blob', '--skip-triggers', "--ignore-table-data={$name}.messenger_messages"];
        $command = ['mariadb-dump', ...$address, ...$options, "--result-file={$file}", $name];
        (new Process($command, env: ['MYSQL_PWD' => $source->password]))->mustRun();

        return $file;
    }
}
