<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Console;

use Fujin\Shuttle\Run\RunOptions;
use Fujin\Shuttle\Run\RunResult;
use Fujin\Shuttle\Run\RunStatus;

/** A run's result in words. */
final class Summary
{
    /** @return list<string> none where the run ended before its first row, which the one error says */
    public static function lines(RunResult $result, RunOptions $options): array
    {
        $report = $result->report;
        $counts = $report->counts;
        if ($result->reason !== null && $counts->processed === 0) {
            return [];
        }
        if ($options->export !== null) {
            $target = $options->file === RunOptions::STANDARD_OUTPUT ? 'standard output' : $options->file;

            return $result->status === RunStatus::Finished ? ["{$counts->processed} rows exported to {$target}"] : [];
        }
        $references = array_map(
            static fn(string $table, int $count): string => (
                "{$count} " . str_replace('_', replace: ' ', subject: $table)
            ),
            array_keys($report->references),
            $report->references,
        );

        return array_values(array_filter([
            $options->dryRun ? 'Dry run: nothing was written. A real run would give:' : null,
            "{$counts->created} created, {$counts->updated} updated, {$counts->unchanged} unchanged, {$counts->failed} failed",
            $references === [] ? null : 'Also new: ' . implode(', ', $references),
            "Processed: {$counts->processed}, success: {$counts->written()}, empty: {$counts->empty}, "
                . "errors: {$counts->failed}, warnings: {$counts->warnings}",
            "Touched ids: {$report->touched}, reindex: {$options->reindex->value}",
            $report->errorFile === null ? null : "Failed rows, to correct and import: {$report->errorFile}",
        ]));
    }

    /** Why the run did not finish, and what that leaves behind. */
    public static function problem(RunResult $result, ?RunOptions $options): ?string
    {
        if ($options !== null && $options->export !== null) {
            return self::exportProblem($result, $options->file);
        }
        $counts = $result->report->counts;
        $written = $options?->dryRun === true ? 0 : $counts->written();
        $kept = "{$written} of {$counts->total} rows were written; run the same command again to finish";

        return match ($result->status) {
            RunStatus::Finished => null,
            RunStatus::Stopped => 'stopped by a signal'
                . ($result->reindexSeconds === null ? '' : ' while reindexing')
                . ": {$kept}",
            default => "error: {$result->reason}" . ($written > 0 ? " ({$kept})" : ''),
        };
    }

    private static function exportProblem(RunResult $result, string $file): ?string
    {
        $left = $file === RunOptions::STANDARD_OUTPUT ? 'the output is incomplete' : "{$file} was not written";

        return match ($result->status) {
            RunStatus::Finished => null,
            RunStatus::Stopped => "stopped by a signal: {$left}",
            default => "error: {$result->reason}",
        };
    }
}
