<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Run;

/** The caller's side of a run: a terminal, or a tracked job. */
interface RunObserver
{
    /**
     * @param int $total 0 while it is unknown
     * @param ?RowCounts $rows so far, while the engine runs
     */
    public function progress(Phase $phase, int $done, int $total, ?RowCounts $rows = null): void;

    public function log(LogEntry $entry): void;

    public function wantsStop(): bool;
}
