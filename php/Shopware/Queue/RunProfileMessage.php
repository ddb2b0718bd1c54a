<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware\Queue;

use Shopware\Core\Framework\MessageQueue\AsyncMessageInterface;

/** Invites a worker to go on with a job. All else is in the job's row, so a second delivery repeats nothing. */
final readonly class RunProfileMessage implements AsyncMessageInterface
{
    public function __construct(
        public string $jobId,
    ) {}
}
