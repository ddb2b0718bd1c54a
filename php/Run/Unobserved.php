<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Run;

/** For a caller that wants only the result. */
final readonly class Unobserved implements RunObserver
{
    #[\Override]
    public function progress(Phase $phase, int $done, int $total, ?RowCounts $rows = null): void {}

    #[\Override]
    public function log(LogEntry $entry): void {}

    #[\Override]
    public function wantsStop(): bool
    {
        return false;
    }
}
