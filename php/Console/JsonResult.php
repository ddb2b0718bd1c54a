<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Console;

use Fujin\Shuttle\Run\LogEntry;
use Fujin\Shuttle\Run\LogLevel;
use Fujin\Shuttle\Run\RunOptions;
use Fujin\Shuttle\Run\RunResult;

/** The object of `--json`. It has the same keys however the run ends. */
final class JsonResult
{
    /** @param list<LogEntry> $rowErrors */
    public static function encode(RunResult $result, ?RunOptions $options, array $rowErrors, BoundedLog $log): string
    {
        $report = $result->report;
        $entry = static fn(LogEntry $entry): array => ['row' => $entry->row, 'message' => $entry->message];

        return json_encode(
            [
                'status' => $result->status->value,
                'error' => $result->reason,
                'errorCode' => $result->errorCode(),
                'job' => $result->job === null
                    ? null
                    : ['id' => $result->job->id, 'progress' => $result->job->row->int('progress')],
                'type' => $options?->dataType,
                'dryRun' => $options?->dryRun,
                'reindex' => $options?->export === null ? $options?->reindex->value : null,
                ...get_object_vars($report->counts),
                'success' => $report->counts->written(),
                'touched' => $report->touched,
                'references' => (object) $report->references,
                'limits' => $report->limits,
                'changes' => $report->changes,
                'errors' => array_map($entry, $rowErrors),
                'errorFile' => $report->errorFile,
                'log' => array_map(static fn(LogEntry $logged): array => [
                    'level' => $logged->level->value,
                    ...$entry($logged),
                ], [...$log->of(LogLevel::Info), ...$log->of(LogLevel::Warning)]),
                'derived' => [
                    'native' => $report->derived->native,
                    'fallbacks' => (object) $report->derived->fallbacks,
                    'left' => (object) $report->derived->left,
                    'stale' => (object) $report->derived->stale,
                ],
                'stages' => (object) $result->stages(),
            ],
            JSON_THROW_ON_ERROR | JSON_UNESCAPED_SLASHES | JSON_INVALID_UTF8_SUBSTITUTE,
        );
    }
}
