<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Port;

use Fujin\Shuttle\Run\ReindexMode;
use Fujin\Shuttle\Run\RunObserver;

/** Passes what runs have written on to the shop's indexers and caches. */
interface HandOver
{
    /** @return bool false if it ended early because the observer asked for a stop */
    public function settle(string $owner, ReindexMode $mode, RunObserver $observer): bool;
}
