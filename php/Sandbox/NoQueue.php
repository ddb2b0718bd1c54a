<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Sandbox;

use Fujin\Shuttle\Port\Queue;

/** The sandbox has no worker: its commands run each job themselves, and what is owed to Shopware waits for a shop. */
final class NoQueue implements Queue
{
    #[\Override]
    public function sendJob(string $jobId): void {}

    #[\Override]
    public function sendHandOver(): void {}

    #[\Override]
    public function sendFullReindex(): void {}
}
