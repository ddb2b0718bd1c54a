<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware\Queue;

use Fujin\Shuttle\Job\JobRunner;
use Fujin\Shuttle\Job\OwedWork;
use Fujin\Shuttle\Job\TimeLimit;
use Symfony\Component\Messenger\Attribute\AsMessageHandler;

final readonly class MessageHandlers
{
    public function __construct(
        private JobRunner $runner,
        private OwedWork $owedWork,
    ) {}

    #[AsMessageHandler]
    public function runJob(RunProfileMessage $message): void
    {
        $this->runner->run($message->jobId, self::seconds());
    }

    #[AsMessageHandler]
    public function handOver(HandOverMessage $_): void
    {
        $this->owedWork->settleInBackground(self::seconds());
    }

    /** Shopware's admin worker consumes the queue inside web requests. */
    private static function seconds(): ?int
    {
        return PHP_SAPI === 'cli' ? null : TimeLimit::WORKER_SECONDS;
    }
}
