<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Run;

/** The caller's side of a run: a terminal, or a tracked job. */
interface RunObserver
{
    /** @param int $total 0 while it is unknown */
    public function progress(Phase $phase, int $done, int $total): void;

    public function log(LogEntry $entry): void;

    public function wantsStop(): bool;
}
