<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Run;

enum LogLevel: string
{
    case Error = 'ERROR';
    case Warning = 'WARNING';
    case Info = 'INFO';
}
