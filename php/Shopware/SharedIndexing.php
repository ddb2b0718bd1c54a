<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware;

use Doctrine\DBAL\Connection;
use Doctrine\DBAL\Connections\PrimaryReadReplicaConnection;
use Fujin\Shuttle\Reindex\Part;
use Fujin\Shuttle\Reindex\PendingWork;
use Fujin\Shuttle\Reindex\ProductQueries;
use Fujin\Shuttle\Reindex\ReindexProgress;
use Fujin\Shuttle\Reindex\WorkKind;
use Fujin\Shuttle\Reindex\WorkRow;
use Fujin\Shuttle\Run\Unobserved;
use Symfony\Component\Messenger\Attribute\AsMessageHandler;
use Symfony\Component\Messenger\MessageBusInterface;

/**
 * Shopware's share of the products that the engine has derived. The command takes every row that no Messenger worker
 * has taken, and waits for the others. So workers shorten the run, none is needed, and all is done when it ends.
 */
#[AsMessageHandler]
final readonly class SharedIndexing
{
    private const SECONDS_BETWEEN_CHECKPOINTS = 1;

    public function __construct(
        private Connection $connection,
        private MessageBusInterface $bus,
        private Indexers $indexers,
        private ProductNews $news,
        private Caches $caches,
        private ProductQueries $queries,
    ) {}

    public function __invoke(IndexProductsMessage $message): void
    {
        if ($this->connection instanceof PrimaryReadReplicaConnection) {
            $this->connection->ensureConnectedToPrimary();
        }
        $pending = new PendingWork($this->connection, $message->owner);
        $row = new WorkRow($message->row, WorkKind::from($message->kind), $message->mask, $message->size);
        $pending->settleShared(
            $row,
            0,
            self::work($row, $this->indexing($pending, new ReindexProgress(new Unobserved(), 0))),
        );
        // The command may be gone.
        $this->caches->applyDelayedInvalidations();
        $this->caches->settle($pending);
    }

    public function settleDerivedProducts(PendingWork $pending, ReindexProgress $progress): void
    {
        $rows = [...$pending->rows(WorkKind::NewProducts), ...$pending->rows(WorkKind::DerivedProducts)];
        $this->invite($pending->owner, $rows);
        $indexing = $this->indexing($pending, $progress);
        $seconds = 0;
        while ($rows !== []) {
            foreach ($rows as $position => $row) {
                $progress->checkpoint();
                if ($pending->settleShared($row, $seconds, self::work($row, $indexing))) {
                    unset($rows[$position]);
                    $this->caches->applyDelayedInvalidations();
                    $progress->advance($row->size);
                }
            }
            $seconds = self::SECONDS_BETWEEN_CHECKPOINTS;
        }
    }

    /**
     * Workers start at the far end. A row that only needs its caches cleared is not worth a message.
     *
     * @param list<WorkRow> $rows
     */
    private function invite(string $owner, array $rows): void
    {
        if (count($rows) < 2) {
            return;
        }
        $allAreSlow = $this->queries->shopHasStreams() || $this->news->hasSlowListeners();
        foreach (array_reverse(array_slice($rows, offset: 1)) as $row) {
            if (!$allAreSlow && $row->mask === 0) {
                continue;
            }
            $this->bus->dispatch(new IndexProductsMessage($owner, $row->id, $row->kind->value, $row->mask, $row->size));
        }
    }

    private function indexing(PendingWork $pending, ReindexProgress $progress): ProductIndexing
    {
        return new ProductIndexing($this->indexers, $this->news, $this->queries, $pending, $progress);
    }

    /** @return \Closure(list<string>, list<Part>): void */
    private static function work(WorkRow $row, ProductIndexing $indexing): \Closure
    {
        return $row->kind === WorkKind::NewProducts ? $indexing->indexNew(...) : $indexing->indexDerived(...);
    }
}
