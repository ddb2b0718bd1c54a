<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Engine;

use Fujin\Shuttle\Native\EngineException;
use Fujin\Shuttle\Native\Run;
use Fujin\Shuttle\Run\Breach;
use Fujin\Shuttle\Run\FailureReason;
use Fujin\Shuttle\Run\Phase;
use Fujin\Shuttle\Run\RunLock;
use Fujin\Shuttle\Run\RunObserver;
use Fujin\Shuttle\Run\RunResult;
use Fujin\Shuttle\Run\RunStatus;
use Fujin\Shuttle\ShuttleException;

/** A run of the extension, polled to its end. */
final readonly class EngineRun
{
    /** The longest that a stop request waits. A poll returns at once when the run ends or asks. */
    public const POLL_MILLISECONDS = 100;

    /** @param bool $mayHaveWritten false if the run ended in its first pass, which only plans */
    private function __construct(
        public RunResult $result,
        private bool $mayHaveWritten,
    ) {}

    public static function requireExtension(): void
    {
        if (!extension_loaded('fujin_shuttle')) {
            throw ShuttleException::missingExtension();
        }
    }

    public static function execute(
        #[\SensitiveParameter]
        string $request,
        RunObserver $observer,
        ?RunLock $lock = null,
        ?Host $host = null,
    ): self {
        $run = Run::start($request);
        $failure = null;
        do {
            $failure ??= $lock?->keepAlive() === false ? ShuttleException::lockTakenOver() : null;
            if ($failure !== null || $observer->wantsStop()) {
                $run->stop();
            }
            $progress = Progress::fromJson($run->poll(self::POLL_MILLISECONDS));
            $progress->tell($observer);
            // Not thrown on: the batches in flight must end, be counted and be reindexed.
            try {
                $host?->changed($progress->changed);
                if ($failure === null) {
                    $host?->answerAll($progress->questions, $run);
                }
            } catch (\Throwable $thrown) {
                $failure ??= $thrown;
            }
        } while (!$progress->done);

        $result = self::resultOf($run, $progress);

        return new self(
            $failure === null ? $result : $result->failedBy($failure),
            $progress->phase !== Phase::Resolving,
        );
    }

    /** After a stop, the work stays pending, so that the command ends at once. */
    public function owesWork(): bool
    {
        return match ($this->result->status) {
            RunStatus::Finished => true,
            RunStatus::Error => $this->mayHaveWritten,
            default => false,
        };
    }

    private static function resultOf(Run $run, Progress $last): RunResult
    {
        try {
            $report = Report::fromJson($run->report());
        } catch (EngineException $failure) {
            $committed = new Report($last->counts, $last->counts->written());

            return new RunResult(RunStatus::Error, $committed, FailureReason::of($failure));
        }

        if ($report->limited) {
            $reason = 'a limit stopped the run before its first write: ' . Breach::words($report->limits);

            return new RunResult(RunStatus::Error, $report, $reason);
        }

        return new RunResult($report->stopped ? RunStatus::Stopped : RunStatus::Finished, $report);
    }
}
