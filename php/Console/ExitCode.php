<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Console;

use Fujin\Shuttle\Reindex\ReindexOptions;
use Fujin\Shuttle\Run\RunOptions;
use Fujin\Shuttle\Run\RunResult;
use Fujin\Shuttle\Run\RunStatus;

enum ExitCode: int
{
    public const HELP = 'Exit codes: 0 clean, 1 failed or stopped, 2 finished with bad rows, 3 already running.';

    case Clean = 0;
    case Failed = 1;
    case Flawed = 2;
    case AlreadyRunning = 3;

    public static function of(RunResult $result, RunOptions|ReindexOptions $options): self
    {
        $counts = $result->report->counts;
        $flaws = $counts->failed
        + match (true) {
            $options instanceof ReindexOptions && $options->check => $counts->updated,
            $result->job?->undoes !== null => $counts->skipped,
            default => 0,
        };

        return match ($result->status) {
            RunStatus::Finished => $flaws > 0 ? self::Flawed : self::Clean,
            RunStatus::NoNewFile => self::Clean,
            RunStatus::Stopped, RunStatus::Error => self::Failed,
            RunStatus::AlreadyRunning => self::AlreadyRunning,
        };
    }
}
