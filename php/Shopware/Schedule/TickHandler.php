<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware\Schedule;

use Fujin\Shuttle\Schedule\Tick;
use Psr\Log\LoggerInterface;
use Shopware\Core\Framework\Context;
use Shopware\Core\Framework\DataAbstractionLayer\EntityRepository;
use Shopware\Core\Framework\MessageQueue\ScheduledTask\ScheduledTask;
use Shopware\Core\Framework\MessageQueue\ScheduledTask\ScheduledTaskCollection;
use Shopware\Core\Framework\MessageQueue\ScheduledTask\ScheduledTaskDefinition;
use Shopware\Core\Framework\MessageQueue\ScheduledTask\ScheduledTaskHandler;
use Symfony\Component\Messenger\Attribute\AsMessageHandler;

#[AsMessageHandler(handles: TickTask::class)]
final class TickHandler extends ScheduledTaskHandler
{
    /** @param EntityRepository<ScheduledTaskCollection> $scheduledTaskRepository */
    public function __construct(
        EntityRepository $scheduledTaskRepository,
        LoggerInterface $logger,
        private readonly Tick $tick,
    ) {
        parent::__construct($scheduledTaskRepository, $logger);
    }

    #[\Override]
    public function run(): void
    {
        $this->tick->run();
    }

    /**
     * A task whose worker is killed stays `running`: for 12 hours in 6.7, and for good in 6.6. Ticks may overlap, so
     * the next one is scheduled before this one starts.
     */
    #[\Override]
    protected function markTaskRunning(ScheduledTask $task): void
    {
        $this->scheduledTaskRepository->update([[
            'id' => $task->getTaskId(),
            'status' => ScheduledTaskDefinition::STATUS_SCHEDULED,
            'nextExecutionTime' => new \DateTimeImmutable('+' . TickTask::getDefaultInterval() . ' seconds'),
        ]], Context::createDefaultContext());
    }
}
