<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Port;

/** Work that a worker does later. A message may arrive twice, late or never. */
interface Queue
{
    /** The worker calls JobRunner::run(). */
    public function sendJob(string $jobId): void;

    /** The worker calls OwedWork::settleInBackground(). */
    public function sendHandOver(): void;

    /** Has the shop recompute all its indexes, in its own small steps. */
    public function sendFullReindex(): void;
}
