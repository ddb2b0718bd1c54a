<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Platform\Job\Support;

use Doctrine\DBAL\Connection;
use Fujin\Shuttle\Event\AlertRaised;
use Fujin\Shuttle\Extension\Plugins;
use Fujin\Shuttle\Port\HandOver;
use Fujin\Shuttle\Port\Listeners;
use Fujin\Shuttle\Port\Queue;
use Fujin\Shuttle\Port\Shop;
use Fujin\Shuttle\Reindex\ReindexProgress;
use Fujin\Shuttle\Reindex\StopRequested;
use Fujin\Shuttle\Run\ReindexMode;
use Fujin\Shuttle\Run\RunObserver;
use Fujin\Shuttle\Sandbox\NoListeners;
use Fujin\Shuttle\Sandbox\SandboxConsole;
use Fujin\Shuttle\Sandbox\SandboxDatabase;
use Fujin\Shuttle\Sandbox\SandboxShop;
use Fujin\Shuttle\Sandbox\Services;
use Fujin\Shuttle\Sandbox\SkippedHandOver;

/** The sandbox's ports, but with a folder of its own, files for the queue and the alerts, and a hand-over that ticks rows off. */
final readonly class Wiring implements HandOver, Listeners, Queue, Shop
{
    private function __construct(
        private Connection $connection,
    ) {}

    public static function services(): Services
    {
        $connection = SandboxDatabase::fromEnvironment();

        return new Services([
            ...SandboxConsole::ports($connection, new Plugins(new NoListeners())),
            ...array_fill_keys([HandOver::class, Listeners::class, Queue::class, Shop::class], new self($connection)),
        ]);
    }

    public function projectDirectory(): string
    {
        return (string) getenv('PROJECT');
    }

    public function settings(): array
    {
        return (new SandboxShop($this->connection))->settings();
    }

    public function writeRules(): array
    {
        return [];
    }

    public function sendJob(string $jobId): void
    {
        if (getenv('FAULT') === 'queue') {
            throw new \RuntimeException('the broker is down');
        }
        file_put_contents("{$this->projectDirectory()}/queue", "{$jobId}\n", FILE_APPEND);
    }

    public function sendHandOver(): void
    {
        $this->sendJob('hand-over');
    }

    public function sendFullReindex(): void
    {
        $this->sendJob('full reindex');
    }

    public function awaits(string $event): bool
    {
        return $event === AlertRaised::class;
    }

    public function tell(object $event): void
    {
        if (getenv('FAULT') === 'listener') {
            throw new \RuntimeException('the listener is broken');
        }
        file_put_contents("{$this->projectDirectory()}/alerts", json_encode($event) . "\n", FILE_APPEND);
    }

    public function derivation(): array
    {
        return (new SkippedHandOver())->derivation();
    }

    public function adoptOrphans(string $owner): void {}

    public function settle(string $owner, ReindexMode $mode, RunObserver $observer): bool
    {
        $rows = $this->connection->fetchFirstColumn('SELECT id FROM fujin_pending_work');
        $progress = new ReindexProgress($observer, count($rows));
        try {
            foreach ($rows as $row) {
                $progress->checkpoint();
                $this->connection->delete('fujin_pending_work', ['id' => $row]);
                $progress->advance(1);
            }
        } catch (StopRequested) {
            return false;
        }

        return true;
    }
}
