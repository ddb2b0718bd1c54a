<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Job;

enum JobStatus: string
{
    public const ACTIVE_SQL = "status IN ('waiting', 'pending', 'running', 'stopping')";

    /** In its profile's Line. */
    case Waiting = 'waiting';
    case Pending = 'pending';
    case Running = 'running';
    case Stopping = 'stopping';
    case Stopped = 'stopped';
    case Finished = 'finished';
    case Error = 'error';

    /** Its source had nothing to import. */
    case NoNewFile = 'no_new_file';

    public function isActive(): bool
    {
        return in_array($this, [self::Waiting, self::Pending, self::Running, self::Stopping], strict: true);
    }
}
