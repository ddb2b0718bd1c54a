<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Console;

use Fujin\Shuttle\Run\RunResult;
use Fujin\Shuttle\Run\RunStatus;

final readonly class UndoSummary implements Summary
{
    public function __construct(
        private RunResult $result,
    ) {}

    #[\Override]
    public function lines(): array
    {
        $report = $this->result->report;
        $counts = $report->counts;

        return array_values(array_filter([
            "{$counts->updated} taken back, {$counts->unchanged} already as before, {$counts->skipped} left in whole or in part",
            $report->references === [] ? null : 'Removed: ' . ImportSummary::entities($report->references),
            $report->errorFile === null ? null : "What was left, and why: {$report->errorFile}",
        ]));
    }

    #[\Override]
    public function problem(): string
    {
        $cause = $this->result->status === RunStatus::Stopped
            ? JobSummary::stop($this->result)
            : "error: {$this->result->reason}";

        return "{$cause}; run the same command again to finish";
    }
}
