<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Fault\Support;

use Fujin\Shuttle\Tests\Support\Console;
use Fujin\Shuttle\Tests\Support\Csv;
use Fujin\Shuttle\Tests\Support\Database;
use Fujin\Shuttle\Tests\Support\Folder;
use Fujin\Shuttle\Tests\Support\Media\ImageServer;
use Fujin\Shuttle\Tests\Support\Project;
use Fujin\Shuttle\Tests\Support\Result;
use Fujin\Shuttle\Tests\Support\Schema;
use Fujin\Shuttle\Tests\Support\Server;
use Fujin\Shuttle\Tests\Support\Shop;
use Fujin\Shuttle\Tests\Support\Sql;
use Fujin\Shuttle\Tests\Support\Wait;
use Symfony\Component\Process\Process;

/** A shop on a server of its own, which may therefore crash, and the way back to the state before the import. */
final class Rig
{
    /** A commit outlives the server's process, without the cost of outliving the machine. */
    private const SERVER_OPTIONS = [
        '--innodb-flush-log-at-trx-commit=2',
        '--debug-no-sync',
        '--innodb-log-file-size=8M',
    ];

    private const RESET_TABLES = Catalog::TABLES . '|^fujin';

    public Sql $sql;

    public readonly Database $database;
    public readonly Folder $folder;
    public readonly ImageServer $images;
    public readonly Console $console;

    /** The sandbox's project folder. */
    public readonly string $root;

    /** @var array<string, string> the stored columns by table */
    private readonly array $saved;

    public function __construct()
    {
        $dump = getenv('FAULT_SCHEMA');
        $this->database = Server::start('fault', ...self::SERVER_OPTIONS)->createDatabase(
            $dump === false ? Schema::compact() : Schema::dump($dump),
        );
        $this->sql = $this->connect();
        $this->folder = new Folder();
        $this->images = new ImageServer();
        $this->root = rtrim($this->folder->path(''), characters: '/') . '-shop';
        $this->console = new Console(['DATABASE_URL' => $this->database->url(), 'SANDBOX_ROOT' => $this->root]);

        $shop = new Shop($this->sql);
        $shop->configure('FujinShuttle.config.allowedHosts', $this->images->host);
        $shop->addRule('Trade');
        $this->console->output('reindex');
        $this->console->run($this->folder->write('before.csv', Csv::write(Feed::before())))->expect(Result::CLEAN);
        $this->sql->execute("DELETE FROM product WHERE product_number = 'Placeholder'");
        $this->sql->execute('DELETE FROM fujin_pending_work');
        $this->saved = $this->save();
    }

    public function __destruct()
    {
        $this->removeFiles();
    }

    public function connect(): Sql
    {
        return $this->database->server->connect($this->database->name);
    }

    public function reset(): void
    {
        $this->removeFiles();
        $this->sql->execute('SET GLOBAL max_allowed_packet = DEFAULT, SESSION foreign_key_checks = 0');
        $this->sql->execute('START TRANSACTION');
        foreach ($this->saved as $table => $columns) {
            $this->sql->execute("DELETE FROM {$table}");
            $this->sql->execute("INSERT INTO {$table} ({$columns}) SELECT * FROM saved.{$table}");
        }
        $this->sql->execute('COMMIT');
        $this->sql->execute('SET foreign_key_checks = 1');
    }

    /**
     * Kills the server, and starts it again on its port.
     *
     * @param \Closure(): mixed $meanwhile
     */
    public function restartServer(\Closure $meanwhile): void
    {
        [$script, $name] = [Project::path('bin/database'), 'fault-' . (int) getmypid()];
        (new Process([$script, 'crash', $name]))->mustRun();
        $meanwhile();
        (new Process([
            $script,
            'start',
            $name,
            "--port={$this->database->server->port}",
            ...self::SERVER_OPTIONS,
        ]))->mustRun();
        $this->sql = $this->connect();
    }

    /** @return list<int|string|null> all connections to the shop but the rig's */
    public function connections(): array
    {
        return $this->sql->column(
            'SELECT id FROM information_schema.processlist WHERE db = DATABASE() AND id <> CONNECTION_ID() AND id > ?',
            $this->sql->value('SELECT CONNECTION_ID()'),
        );
    }

    /** Until the server has noticed that a process is gone, and has rolled its batches back. */
    public function awaitQuiet(): void
    {
        Wait::until('the connections end', fn(): bool => $this->connections() === []);
    }

    public function counter(string $name): int
    {
        return (int) $this->sql->pairs("SHOW GLOBAL STATUS LIKE '{$name}'")[$name];
    }

    /** @return list<string> the files of media, and any that a run has left lying about */
    public function files(): array
    {
        $find = new Process(['find', $this->root, '-type', 'f', '!', '-name', '*.csv', '-printf', "%P\n"]);

        return array_values(array_filter(explode("\n", $find->mustRun()->getOutput())));
    }

    /** @return array<string, string> */
    private function save(): array
    {
        $saved = $this->sql->pairs(
            "SELECT table_name, GROUP_CONCAT('`', column_name, '`') FROM information_schema.columns
            WHERE table_schema = DATABASE() AND table_name REGEXP ? AND is_generated = 'NEVER' GROUP BY table_name",
            self::RESET_TABLES,
        );
        $this->sql->execute('CREATE DATABASE saved');
        foreach ($saved as $table => $columns) {
            $this->sql->execute("CREATE TABLE saved.{$table} SELECT {$columns} FROM {$table}");
        }

        return $saved;
    }

    private function removeFiles(): void
    {
        (new Process(['rm', '-rf', $this->root, $this->folder->path('errors.csv')]))->mustRun();
    }
}
