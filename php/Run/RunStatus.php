<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Run;

enum RunStatus: string
{
    case Finished = 'finished';
    case Stopped = 'stopped';
    case Error = 'error';
    case AlreadyRunning = 'already_running';
    case NoNewFile = 'no_new_file';
}
