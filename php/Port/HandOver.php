<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Port;

use Fujin\Shuttle\Run\ReindexMode;
use Fujin\Shuttle\Run\RunObserver;

/** Divides the indexing between the engine and the shop, and passes the shop's share on to its indexers and caches. */
interface HandOver
{
    /** @return array<string, mixed> the `derive` part of the engine's request */
    public function derivation(): array;

    /** Gives the owner the pending work of runs that are gone. */
    public function adoptOrphans(string $owner): void;

    /** @return bool false if it ended early because the observer asked for a stop */
    public function settle(string $owner, ReindexMode $mode, RunObserver $observer): bool;
}
