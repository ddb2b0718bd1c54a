<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Job;

use Fujin\Shuttle\Engine\Workplace;
use Fujin\Shuttle\Port\HandOver;
use Fujin\Shuttle\Port\Queue;
use Fujin\Shuttle\Run\ReindexMode;
use Fujin\Shuttle\Run\RunObserver;
use Fujin\Shuttle\Run\Unobserved;
use Fujin\Shuttle\Schema\Id;
use Fujin\Shuttle\Schema\Tables;

/** The hand-over that a slice, a stopped job or a dead one has left. No later run may come to do it. */
final readonly class OwedWork
{
    public function __construct(
        private Workplace $workplace,
        private HandOver $handOver,
        private Queue $queue,
        private Tables $tables,
    ) {}

    /** @return bool false if the observer stopped it */
    public function settle(RunObserver $observer): bool
    {
        $lock = $this->workplace->lock('owed', Id::next()) ?? throw new \LogicException(
            'A lock with a new name is taken',
        );
        try {
            return $this->handOver->settle($lock->name, ReindexMode::Auto, $observer);
        } finally {
            $lock->release();
        }
    }

    public function queueIfAny(): void
    {
        if ($this->tables->column('SELECT 1 FROM fujin_pending_work WHERE IS_FREE_LOCK(owner) LIMIT 1') !== []) {
            $this->queue->sendHandOver();
        }
    }

    /** @param ?int $seconds null for no limit */
    public function settleInBackground(?int $seconds): void
    {
        TimeLimit::liftPhpsOwn();
        if (!$this->settle(new TimeLimit($this->tables, new Unobserved(), $seconds))) {
            $this->queueIfAny();
        }
    }
}
