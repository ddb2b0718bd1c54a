<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Shop\Support;

use Fujin\Shuttle\Tests\Support\Json;
use Fujin\Shuttle\Tests\Support\Project;
use Fujin\Shuttle\Tests\Support\Sql;
use PHPUnit\Framework\Assert;
use Symfony\Component\Process\Process;

/** The shop at SHOPWARE_ROOT. Its code runs only in subprocesses, since its libraries must not meet Debian's. */
final class RealShop
{
    public const PLUGIN = 'FujinShuttle';

    private const TIMEOUT_SECONDS = 600;

    private static ?self $instance = null;

    public readonly Sql $sql;

    public readonly WebServer $web;

    /** @var array<array-key, mixed> */
    private readonly array $connection;

    private function __construct(
        public readonly string $root,
    ) {
        $this->connection = $this->inShop(['action' => 'connection']);
        $this->sql = $this->connect();
        $this->installPlugin();
        $this->web = new WebServer($root);
    }

    public static function get(): self
    {
        $root = (string) getenv('SHOPWARE_ROOT');
        if ($root === '') {
            Assert::markTestSkipped('SHOPWARE_ROOT names no shop');
        }

        return self::$instance ??= new self((string) realpath($root));
    }

    public function connect(): Sql
    {
        $address = array_intersect_key($this->connection, array_flip(['host', 'port', 'unix_socket', 'dbname']));
        $dsn = 'mysql:charset=utf8mb4;' . urldecode(http_build_query($address, arg_separator: ';'));
        $options = [\PDO::ATTR_PERSISTENT => false] + $this->connection['driverOptions'];

        return new Sql(new \PDO($dsn, $this->connection['user'], $this->connection['password'] ?? '', $options));
    }

    /** Without the name of the database. */
    public function databaseUrl(): string
    {
        $login = rawurlencode($this->connection['user']) . ':' . rawurlencode($this->connection['password'] ?? '');

        return "mysql://{$login}@{$this->connection['host']}:" . ($this->connection['port'] ?? 3306);
    }

    /** For APP_CACHE_DIR, where the shop's code runs on another database. It goes when this process ends. */
    public function temporaryCaches(): string
    {
        $folder = sys_get_temp_dir() . '/fujin-caches-' . bin2hex(random_bytes(4));
        register_shutdown_function((new Process(['rm', '-rf', $folder]))->run(...));

        return $folder;
    }

    /** @return list<string> what makes PHP load the extension */
    public static function extensionOptions(): array
    {
        return extension_loaded('fujin_shuttle') ? [] : ['-d', 'extension=' . Project::extension()];
    }

    public function command(string ...$arguments): Process
    {
        return $this->php([...self::extensionOptions(), 'bin/console', '--no-interaction', ...$arguments]);
    }

    public function start(string ...$arguments): Process
    {
        $process = $this->command(...$arguments);
        $process->start();

        return $process;
    }

    public function console(string ...$arguments): string
    {
        $process = $this->start(...$arguments);
        if ($process->wait() !== 0) {
            throw new \RuntimeException($process->getOutput() . $process->getErrorOutput());
        }

        return $process->getOutput();
    }

    /** @param array<string, list<array<string, mixed>>> $entities rows by entity name, written in this order */
    public function upsert(array $entities): void
    {
        $this->inShop(['action' => 'upsert', 'entities' => $entities]);
    }

    /** @param array<string, list<array<string, mixed>>> $entities */
    public function upsertUnindexed(array $entities): void
    {
        $this->inShop(['action' => 'upsertUnindexed', 'entities' => $entities]);
    }

    /** @param array<string, list<array<string, mixed>>> $entities */
    public function delete(array $entities): void
    {
        $this->inShop(['action' => 'delete', 'entities' => $entities]);
    }

    /** @param list<string> $files each becomes a media of products, by the way of an upload in the admin */
    public function uploadMedia(array $files): void
    {
        $this->inShop(['action' => 'upload', 'files' => $files]);
    }

    /** @param list<int|string|null> $ids */
    public function renameMedia(array $ids, string $name): void
    {
        $this->inShop(['action' => 'rename', 'media' => $ids, 'name' => $name]);
    }

    /**
     * The file that Shopware's own exporter writes for a profile, with variants.
     *
     * @param array<string, string> $environment
     */
    public function exportBuiltIn(string $profileId, array $environment): string
    {
        return (string) $this->inShop(['action' => 'export', 'profile' => $profileId], $environment)['file'];
    }

    /** @param list<string> $arguments */
    public function php(array $arguments): Process
    {
        return new Process([PHP_BINARY, ...$arguments], $this->root, timeout: self::TIMEOUT_SECONDS);
    }

    /**
     * @param array<string, mixed> $request
     * @param array<string, string> $environment
     * @return array<array-key, mixed>
     */
    private function inShop(array $request, array $environment = []): array
    {
        $input = json_encode($request, JSON_THROW_ON_ERROR | JSON_PRESERVE_ZERO_FRACTION);

        return Json::decode(
            $this
                ->php([__DIR__ . '/in-shop.php'])
                ->setInput($input)
                ->mustRun(env: $environment)
                ->getOutput(),
        );
    }

    /**
     * Runs a test with a plugin from this repository installed.
     *
     * @param \Closure(): void $test
     */
    public function withPlugin(string $name, string $folder, \Closure $test): void
    {
        $link = "{$this->root}/custom/plugins/{$name}";
        symlink(Project::path($folder), $link);
        try {
            $this->console('plugin:refresh');
            $this->console('plugin:install', '--activate', $name);
            try {
                $this->console('cache:clear');
                $test();
            } finally {
                $this->console('plugin:uninstall', $name);
            }
        } finally {
            unlink($link);
            $this->console('plugin:refresh');
        }
    }

    /** A shop that has the plugin keeps it. Any other gets this checkout until the suite ends. */
    private function installPlugin(): void
    {
        $link = "{$this->root}/custom/plugins/" . self::PLUGIN;
        if ($this->sql->value('SELECT 1 FROM plugin WHERE name = ?', self::PLUGIN) === null && !file_exists($link)) {
            symlink(Project::path(''), $link);
            register_shutdown_function(function () use ($link): void {
                $this->console('plugin:uninstall', self::PLUGIN);
                unlink($link);
                $this->console('plugin:refresh');
            });
        }
        $this->console('plugin:refresh');
        $this->console('plugin:install', '--activate', self::PLUGIN);
        // The compiled container and the admin's files may stem from another version of the plugin.
        $this->console('cache:clear');
        $this->console('assets:install');
    }
}
