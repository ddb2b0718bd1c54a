<?php

declare(strict_types=1);

namespace Fujin\Shuttle;

use Doctrine\DBAL\Connection;
use Fujin\Shuttle\Engine\ConnectionSettings;
use Fujin\Shuttle\Engine\EngineRun;
use Fujin\Shuttle\Engine\Host;
use Fujin\Shuttle\Engine\Request;
use Fujin\Shuttle\Event\RunEnded;
use Fujin\Shuttle\Event\RunStarting;
use Fujin\Shuttle\Extension\Plugins;
use Fujin\Shuttle\Extension\PluginType;
use Fujin\Shuttle\Native\DataTypes;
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
        private Plugins $plugins,
    ) {}

    /** Imports or exports. Throws only where the run did not start; a later failure is part of the result. */
    public function run(RunOptions $options, RunObserver $observer): RunResult
    {
        $type = $this->pluginType($options->dataType);
        if ($options->export !== null) {
            return $this->announced(
                $options,
                fn(): RunResult => $this->engine($options, $type, null, $observer)->result,
            );
        }
        $lock = RunLock::acquire($this->connection, ConnectionSettings::of($this->connection)->database(), $options);
        if ($lock === null) {
            $reason = "another {$options->dataType} import of {$options->file} is running";

            return new RunResult(RunStatus::AlreadyRunning, reason: $reason);
        }

        try {
            return $this->announced($options, fn(): RunResult => $this->import($options, $type, $lock, $observer));
        } finally {
            $lock->release();
        }
    }

    /** A CSV file with a data type's header. */
    public function template(string $dataType): string
    {
        $fields = $this->pluginType($dataType)?->fields();

        return DataTypes::template($dataType, false, $fields);
    }

    /** A CSV file with a data type's header and a few rows. */
    public function example(string $dataType): string
    {
        $fields = $this->pluginType($dataType)?->fields();

        return DataTypes::template($dataType, true, $fields);
    }

    private function pluginType(string $dataType): ?PluginType
    {
        EngineRun::requireExtension();

        return $this->plugins->types->pluginType($dataType);
    }

    /** @param \Closure(): RunResult $run */
    private function announced(RunOptions $options, \Closure $run): RunResult
    {
        $this->plugins->listeners->tell(new RunStarting($options));
        try {
            $result = $run();
        } catch (\Throwable $failure) {
            $this->plugins->listeners->tell(new RunEnded($options, RunResult::of($failure)));

            throw $failure;
        }

        try {
            $this->plugins->listeners->tell(new RunEnded($options, $result));
        } catch (\Throwable $failure) {
            return $result->failedBy($failure);
        }

        return $result;
    }

    private function engine(RunOptions $options, ?PluginType $type, ?RunLock $lock, RunObserver $observer): EngineRun
    {
        $owner = $options->handsOver() ? $lock?->name : null;
        $request = new Request($options, $this->shop, ConnectionSettings::of($this->connection), $owner);

        return EngineRun::execute($request, new Host($this->plugins, $type, $request), $lock, $observer);
    }

    private function import(RunOptions $options, ?PluginType $type, RunLock $lock, RunObserver $observer): RunResult
    {
        $run = $this->engine($options, $type, $lock, $observer);
        $owesWork = match ($run->result->status) {
            RunStatus::Finished => true,
            RunStatus::Error => $run->mayHaveWritten,
            default => false,
        };

        return $owesWork && $options->handsOver()
            ? $this->handOver($run->result, $options, $lock, $observer)
            : $run->result;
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
