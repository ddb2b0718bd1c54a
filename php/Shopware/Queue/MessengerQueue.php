<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware\Queue;

use Fujin\Shuttle\Port\Queue;
use Shopware\Core\Framework\DataAbstractionLayer\Indexing\EntityIndexerRegistry;
use Symfony\Component\Messenger\MessageBusInterface;

final readonly class MessengerQueue implements Queue
{
    public function __construct(
        private MessageBusInterface $bus,
        private EntityIndexerRegistry $indexers,
    ) {}

    #[\Override]
    public function sendJob(string $jobId): void
    {
        $this->bus->dispatch(new RunProfileMessage($jobId));
    }

    #[\Override]
    public function sendHandOver(): void
    {
        $this->bus->dispatch(new HandOverMessage());
    }

    #[\Override]
    public function sendFullReindex(): void
    {
        $this->indexers->sendIndexingMessage();
    }
}
