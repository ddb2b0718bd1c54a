<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Console;

use Fujin\Shuttle\Reindex\ReindexOptions;
use Fujin\Shuttle\Run\RunResult;
use Fujin\Shuttle\Run\RunStatus;

final readonly class ReindexSummary implements Summary
{
    public function __construct(
        private RunResult $result,
        private ReindexOptions $options,
    ) {}

    #[\Override]
    public function lines(): array
    {
        $report = $this->result->report;
        $counts = $report->counts;
        if ($this->result->reason !== null && $counts->processed === 0) {
            return [];
        }
        $state = $this->options->check ? 'stale' : 'brought up to date';
        $lines = [
            "{$counts->processed} products and categories: {$counts->updated} {$state}, {$counts->unchanged} unchanged",
        ];
        foreach ($report->derived->stale as $part => $stale) {
            $lines[] = "  {$part}: {$stale['count']}, such as " . implode(', ', $stale['examples']);
        }

        return [
            ...$lines,
            ...Fallbacks::lines($this->options->check ? 'Not checked' : "Left to Shopware's indexer", $report->derived),
        ];
    }

    #[\Override]
    public function problem(): string
    {
        return $this->result->status === RunStatus::Stopped
            ? 'stopped by a signal: run the same command again to finish'
            : "error: {$this->result->reason}";
    }
}
