<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Console;

use Fujin\Shuttle\Run\RunOptions;
use Fujin\Shuttle\Run\RunResult;
use Fujin\Shuttle\Run\RunStatus;

final readonly class ImportSummary implements Summary
{
    /** @param ?RunOptions $options null if the run did not get as far as starting */
    public function __construct(
        private RunResult $result,
        private ?RunOptions $options,
    ) {}

    #[\Override]
    public function lines(): array
    {
        $report = $this->result->report;
        $counts = $report->counts;
        $failedRows = $report->errorFile === null ? null : "Failed rows, to correct and import: {$report->errorFile}";
        if ($report->limited) {
            $advice = 'Nothing was written. See the changes with --dry-run, or write them with --force.';

            return array_values(array_filter([$advice, $failedRows]));
        }
        if ($this->options === null || $this->result->reason !== null && $counts->processed === 0) {
            return [];
        }

        return array_values(array_filter([
            ...ChangeTable::lines($report),
            $this->options->dryRun ? 'Dry run: nothing was written. A real run would give:' : null,
            "{$counts->created} created, {$counts->updated} updated, {$counts->unchanged} unchanged, "
                . ($counts->skipped > 0 ? "{$counts->skipped} skipped, " : '')
                . "{$counts->failed} failed",
            $counts->cleanup?->line(),
            $report->references === [] ? null : 'Also new: ' . self::entities($report->references),
            "Processed: {$counts->processed}, success: {$counts->written()}, empty: {$counts->empty}, "
                . "errors: {$counts->failed}, warnings: {$counts->warnings}",
            "Touched ids: {$report->touched}, reindex: {$this->options->reindex->value}",
            ...Fallbacks::lines("Left to Shopware's indexer", $report->derived),
            $failedRows,
            ...ChangeTable::footnotes($report, $this->options),
        ]));
    }

    #[\Override]
    public function problem(): string
    {
        $result = $this->result;
        $counts = $result->report->counts;
        $written = $this->options?->dryRun === true ? 0 : $counts->written();
        $job = $written > 0 && $this->options?->file !== '-' ? $result->job : null;
        $again = $job === null ? 'the same command again' : "fujin:shuttle:resume {$job->id}";
        $kept = "{$written} of {$counts->total} rows were written; run {$again} to finish";

        return $result->status === RunStatus::Stopped
            ? JobSummary::stop($result) . ($result->reindexSeconds === null ? '' : ' while reindexing') . ": {$kept}"
            : "error: {$result->reason}" . ($written > 0 ? " ({$kept})" : '');
    }

    /** @param array<string, int> $counts by table */
    public static function entities(array $counts): string
    {
        return implode(', ', array_map(self::counted(...), array_keys($counts), $counts));
    }

    private static function counted(string $table, int $count): string
    {
        $noun = str_replace('_', replace: ' ', subject: $table);

        return match (true) {
            $count === 1, $table === 'media' => "{$count} {$noun}",
            $table === 'category' => "{$count} categories",
            $table === 'tax' => "{$count} taxes",
            default => "{$count} {$noun}s",
        };
    }
}
