<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Support;

use Symfony\Component\Process\Process;

/** A MariaDB or MySQL server. Only databases that were created through this class are ever used on it. */
final readonly class Server
{
    public string $host;
    public int $port;
    public string $user;
    public string $password;

    public function __construct(#[\SensitiveParameter] string $url)
    {
        $parts = parse_url($url);
        $this->host = $parts['host'] ?? throw new \RuntimeException('Expected mysql://user:password@host:port');
        $this->port = $parts['port'] ?? 3306;
        $this->user = rawurldecode($parts['user'] ?? '');
        $this->password = rawurldecode($parts['pass'] ?? '');
    }

    /** The server that bin/test started or was given. */
    public static function forTests(): self
    {
        $url = getenv('TEST_DATABASE_URL');

        return $url === false ? self::start('test') : new self($url);
    }

    /** Starts a throwaway MariaDB, which ends with this process. */
    public static function start(string $purpose, string ...$options): self
    {
        $script = Project::path('bin/database');
        $name = $purpose . '-' . (int) getmypid();
        register_shutdown_function((new Process([$script, 'stop', $name]))->run(...));
        $start = new Process([$script, 'start', $name, ...$options], timeout: null);

        return new self(trim($start->mustRun()->getOutput()));
    }

    public function createDatabase(Schema $schema): Database
    {
        $name = 'fujin_test_' . bin2hex(random_bytes(4));
        $this->connect()->execute("CREATE DATABASE {$name} CHARACTER SET utf8mb4 COLLATE utf8mb4_unicode_ci");
        // A dump changes its session's settings, so it gets a connection of its own.
        $schema->loadInto($this->connect($name)->pdo);

        return new Database($this, $name);
    }

    public function connect(string $database = ''): Sql
    {
        $dsn = "mysql:host={$this->host};port={$this->port};dbname={$database};charset=utf8mb4";

        return new Sql(new \PDO($dsn, $this->user, $this->password));
    }

    public function url(string $database): string
    {
        $login = rawurlencode($this->user) . ':' . rawurlencode($this->password);

        return "mysql://{$login}@{$this->host}:{$this->port}/{$database}";
    }

    public function version(): string
    {
        return (string) $this->connect()->value('SELECT VERSION()');
    }

    public function isMariaDb(): bool
    {
        return str_contains($this->version(), 'MariaDB');
    }

    /** The sum of the status counters with these names. */
    public function counter(string ...$names): int
    {
        $status = $this->connect()->pairs('SHOW GLOBAL STATUS');

        return array_sum(array_map(static fn(string $name): int => (int) $status[$name], $names));
    }
}
