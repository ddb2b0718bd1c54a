<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Console;

use Fujin\Shuttle\Run\RunResult;

/** What a tracked run adds to a summary. */
final class JobSummary
{
    /** @return list<string> */
    public static function lines(RunResult $result): array
    {
        $job = $result->job;

        return (
            $job === null
                ? []
                : [sprintf(
                    'Job %s: status: %s, processed: %d, total: %d, progress: %d%%',
                    $job->id,
                    $job->status->value,
                    $job->counts()->processed,
                    $job->counts()->total,
                    $job->row->int('progress'),
                )]
        );
    }

    /** Only a job can be stopped by anything but a signal. */
    public static function stop(RunResult $result): string
    {
        return $result->job === null ? 'stopped by a signal' : 'warning: the job was stopped';
    }
}
