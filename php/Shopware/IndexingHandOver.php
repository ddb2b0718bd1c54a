<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware;

use Doctrine\DBAL\Connection;
use Fujin\Shuttle\Port\HandOver;
use Fujin\Shuttle\Reindex\PendingWork;
use Fujin\Shuttle\Reindex\StopRequested;
use Fujin\Shuttle\Reindex\WorkKind;
use Fujin\Shuttle\Run\ReindexMode;
use Fujin\Shuttle\Run\RunObserver;

final readonly class IndexingHandOver implements HandOver
{
    public function __construct(
        private Connection $connection,
        private PendingReindex $pendingReindex,
        private FullReindex $fullReindex,
        private Caches $caches,
    ) {}

    #[\Override]
    public function settle(string $owner, ReindexMode $mode, RunObserver $observer): bool
    {
        $pending = new PendingWork($this->connection, $owner);
        $pending->adoptOrphans();
        $completed = true;
        try {
            ($mode === ReindexMode::Full ? $this->fullReindex : $this->pendingReindex)->run($pending, $observer);
        } catch (StopRequested) {
            $completed = false;
        }
        // After a stop too: it is quick, and the products indexed so far have left these listings.
        $pending->settle(WorkKind::ProductPages, $this->caches->invalidateProductPages(...));
        $pending->settle(WorkKind::CategoryListings, $this->caches->invalidateCategoryListings(...));
        $pending->settle(WorkKind::StreamListings, $this->caches->invalidateStreamListings(...));

        return $completed;
    }
}
