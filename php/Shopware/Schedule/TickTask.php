<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware\Schedule;

use Shopware\Core\Framework\MessageQueue\ScheduledTask\ScheduledTask;

final class TickTask extends ScheduledTask
{
    #[\Override]
    public static function getTaskName(): string
    {
        return 'fujin_shuttle.tick';
    }

    /** Shopware looks for due tasks every 15 seconds, so a task of 60 could step over a whole minute. */
    #[\Override]
    public static function getDefaultInterval(): int
    {
        return 30;
    }

    #[\Override]
    public static function shouldRescheduleOnFailure(): bool
    {
        return true;
    }
}
