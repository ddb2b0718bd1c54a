<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Run;

final readonly class LogEntry
{
    /** @param int $row 0 where the entry concerns no row */
    public function __construct(
        public LogLevel $level,
        public string $message,
        public int $row = 0,
    ) {}
}
