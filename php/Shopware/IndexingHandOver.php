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
use Fujin\Shuttle\Shopware\Media\Thumbnails;
use Fujin\Shuttle\Shopware\SafetyNet\SafetyNet;

final readonly class IndexingHandOver implements HandOver
{
    public function __construct(
        private Connection $connection,
        private SafetyNet $safetyNet,
        private PendingReindex $pendingReindex,
        private OtherIndexers $otherIndexers,
        private Caches $caches,
        private Thumbnails $thumbnails,
    ) {}

    #[\Override]
    public function derivation(): array
    {
        return $this->safetyNet->derivation();
    }

    #[\Override]
    public function adoptOrphans(string $owner): void
    {
        (new PendingWork($this->connection, $owner))->adoptOrphans();
    }

    #[\Override]
    public function settle(string $owner, ReindexMode $mode, RunObserver $observer): bool
    {
        $pending = new PendingWork($this->connection, $owner);
        $pending->adoptOrphans();
        $pending->settleMerged(WorkKind::Taxes, $this->caches->invalidateContexts(...));
        $completed = true;
        try {
            // First, since the products' streams are found by the filters that the stream indexer builds.
            if ($mode === ReindexMode::Full) {
                $this->otherIndexers->run($observer);
            }
            $this->pendingReindex->run($pending, $observer);
            // Pages do not wait for thumbnails, which may take long.
            $this->caches->settle($pending);
            $this->thumbnails->settle($pending, $observer);
        } catch (StopRequested) {
            $completed = false;
        }
        // After a stop too: it is quick, and the products indexed so far have left these listings.
        $this->caches->settle($pending);
        if ($completed && $mode === ReindexMode::Full) {
            $this->otherIndexers->announceEnd();
        }

        return $completed;
    }
}
