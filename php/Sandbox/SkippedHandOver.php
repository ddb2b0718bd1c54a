<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Sandbox;

use Fujin\Shuttle\Port\HandOver;
use Fujin\Shuttle\Run\LogEntry;
use Fujin\Shuttle\Run\LogLevel;
use Fujin\Shuttle\Run\ReindexMode;
use Fujin\Shuttle\Run\RunObserver;

final class SkippedHandOver implements HandOver
{
    /** No plugin can differ from the engine here, so it derives everything. */
    #[\Override]
    public function derivation(): array
    {
        return [];
    }

    /** Their work waits for a shop. */
    #[\Override]
    public function adoptOrphans(string $owner): void {}

    #[\Override]
    public function settle(string $owner, ReindexMode $mode, RunObserver $observer): bool
    {
        $observer->log(new LogEntry(
            LogLevel::Info,
            'the sandbox skips the hand-over to Shopware\'s indexers and caches; what is owed stays in fujin_pending_work',
        ));

        return true;
    }
}
