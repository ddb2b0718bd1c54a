<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Engine;

use Fujin\Shuttle\Native\EngineException;
use Fujin\Shuttle\Native\Run;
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
    /** The longest that a stop request waits. A poll returns at once when the run ends. */
    private const POLL_MILLISECONDS = 100;

    /** @param bool $mayHaveWritten false if the run ended in its first pass, which only plans */
    private function __construct(
        public RunResult $result,
        public bool $mayHaveWritten,
    ) {}

    public static function requireExtension(): void
    {
        if (!extension_loaded('fujin_shuttle')) {
            throw ShuttleException::missingExtension();
        }
    }

    public static function execute(Request $request, RunLock $lock, RunObserver $observer): self
    {
        $run = Run::start($request->toJson());
        $holdsLock = true;
        do {
            $holdsLock = $holdsLock && $lock->keepAlive();
            if (!$holdsLock || $observer->wantsStop()) {
                $run->stop();
            }
            $progress = Progress::fromJson($run->poll(self::POLL_MILLISECONDS));
            foreach ($progress->log as $entry) {
                $observer->log($entry);
            }
            $observer->progress($progress->phase, $progress->position, $progress->counts->total);
        } while (!$progress->done);

        $result = self::resultOf($run, $progress);
        if (!$holdsLock) {
            $result = new RunResult(RunStatus::Error, $result->report, ShuttleException::lockTakenOver()->getMessage());
        }

        return new self($result, $progress->phase !== Phase::Resolving);
    }

    private static function resultOf(Run $run, Progress $last): RunResult
    {
        try {
            $report = Report::fromJson($run->report());
        } catch (EngineException $failure) {
            $committed = new Report($last->counts, $last->counts->written());

            return new RunResult(RunStatus::Error, $committed, FailureReason::of($failure));
        }

        return new RunResult($report->stopped ? RunStatus::Stopped : RunStatus::Finished, $report);
    }
}
