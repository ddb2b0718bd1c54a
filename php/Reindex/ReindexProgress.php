<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Reindex;

use Fujin\Shuttle\Run\Phase;
use Fujin\Shuttle\Run\RunObserver;

final class ReindexProgress
{
    private int $done = 0;

    public function __construct(
        private readonly RunObserver $observer,
        private readonly int $total,
    ) {
        $this->advance(0);
    }

    public function advance(int $ids): void
    {
        $this->done = min($this->done + $ids, $this->total);
        $this->observer->progress(Phase::HandingOver, $this->done, $this->total);
    }

    /** @throws StopRequested */
    public function checkpoint(): void
    {
        if ($this->observer->wantsStop()) {
            throw new StopRequested();
        }
    }
}
