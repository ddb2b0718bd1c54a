<?php

declare(strict_types=1);

namespace Fujin\Shuttle;

use Doctrine\DBAL\Connection;
use Fujin\Shuttle\Engine\ConnectionSettings;
use Fujin\Shuttle\Engine\EngineRun;
use Fujin\Shuttle\Engine\Request;
use Fujin\Shuttle\Port\HandOver;
use Fujin\Shuttle\Port\Shop;
use Fujin\Shuttle\Run\FailureReason;
use Fujin\Shuttle\Run\RunLock;
use Fujin\Shuttle\Run\RunObserver;
use Fujin\Shuttle\Run\RunOptions;
use Fujin\Shuttle\Run\RunResult;
use Fujin\Shuttle\Run\RunStatus;

/** The one way to start a run, whoever the caller is. */
final readonly class ProfileFacade
{
    public function __construct(
        private Connection $connection,
        private Shop $shop,
        private HandOver $handOver,
    ) {}

    /** Throws only where nothing was written. A later failure is part of the result, beside what was done. */
    public function run(RunOptions $options, RunObserver $observer): RunResult
    {
        EngineRun::requireExtension();
        $settings = ConnectionSettings::of($this->connection);
        $lock = RunLock::acquire($this->connection, $settings->database(), $options);
        if ($lock === null) {
            $reason = "another {$options->dataType} import of {$options->file} is running";

            return new RunResult(RunStatus::AlreadyRunning, reason: $reason);
        }

        try {
            $run = EngineRun::execute(new Request($options, $this->shop, $settings, $lock->name), $lock, $observer);
            $owesWork = match ($run->result->status) {
                RunStatus::Finished => true,
                RunStatus::Error => $run->mayHaveWritten,
                default => false,
            };

            return $owesWork && $options->handsOver()
                ? $this->handOver($run->result, $options, $lock, $observer)
                : $run->result;
        } finally {
            $lock->release();
        }
    }

    private function handOver(RunResult $import, RunOptions $options, RunLock $lock, RunObserver $observer): RunResult
    {
        $start = microtime(true);
        $reason = $import->reason;
        $completed = false;
        try {
            if (!$lock->renew()) {
                throw ShuttleException::lockTakenOver();
            }
            $completed = $this->handOver->settle($lock->name, $options->reindex, $observer);
        } catch (\Throwable $failure) {
            $reason ??= 'reindexing failed: ' . FailureReason::of($failure);
        }
        $status = match (true) {
            $reason !== null => RunStatus::Error,
            $completed => RunStatus::Finished,
            default => RunStatus::Stopped,
        };

        return new RunResult($status, $import->report, $reason, microtime(true) - $start);
    }
}
