<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Alert;

enum AlertKind: string
{
    case Failed = 'failed';
    case Stalled = 'stalled';
    case Limit = 'limit';
    case Overdue = 'overdue';

    /** Follows the profile's name. */
    public function headline(): string
    {
        return match ($this) {
            self::Failed => 'failed',
            self::Stalled => 'has stalled',
            self::Limit => 'tripped a limit',
            self::Overdue => 'is overdue',
        };
    }
}
