<?php

declare(strict_types=1);

namespace Example\Marketplace;

use Fujin\Shuttle\Event\IdsChanged;
use Fujin\Shuttle\Event\RunEnded;
use Fujin\Shuttle\Event\RunStarting;

/** Keeps a record of what each feed did. */
final readonly class RunJournal
{
    public const FILE = 'marketplace.log';

    public function __construct(
        private string $logDirectory,
    ) {}

    public function starting(RunStarting $event): void
    {
        $this->note("start {$event->options->dataType} " . basename($event->options->file));
    }

    public function changed(IdsChanged $event): void
    {
        foreach ($event->ids['product'] ?? [] as $id) {
            $this->note("product {$id}");
        }
    }

    public function ended(RunEnded $event): void
    {
        $this->note("{$event->result->status->value}, {$event->result->report->counts->written()} written");
    }

    private function note(string $line): void
    {
        file_put_contents("{$this->logDirectory}/" . self::FILE, "{$line}\n", FILE_APPEND | LOCK_EX);
    }
}
