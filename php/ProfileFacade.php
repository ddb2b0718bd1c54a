<?php

declare(strict_types=1);

namespace Fujin\Shuttle;

use Fujin\Shuttle\Engine\EngineRun;
use Fujin\Shuttle\Engine\Host;
use Fujin\Shuttle\Engine\Request;
use Fujin\Shuttle\Engine\Workplace;
use Fujin\Shuttle\Event\RunEnded;
use Fujin\Shuttle\Event\RunStarting;
use Fujin\Shuttle\Extension\Plugins;
use Fujin\Shuttle\Extension\PluginType;
use Fujin\Shuttle\Feed\Deletion;
use Fujin\Shuttle\Media\MediaDesk;
use Fujin\Shuttle\Native\DataTypes;
use Fujin\Shuttle\Reindex\Reindexer;
use Fujin\Shuttle\Reindex\ReindexOptions;
use Fujin\Shuttle\Run\RunLock;
use Fujin\Shuttle\Run\RunObserver;
use Fujin\Shuttle\Run\RunOptions;
use Fujin\Shuttle\Run\RunResult;
use Fujin\Shuttle\Run\RunStatus;
use Fujin\Shuttle\Run\Unobserved;

/** The one way to start a run, whoever the caller is. */
final readonly class ProfileFacade
{
    public function __construct(
        private Workplace $workplace,
        private Reindexer $reindexer,
        private Plugins $plugins,
        private MediaDesk $media,
        private Deletion $deletion,
    ) {}

    /** Imports or exports. Throws only where the run did not start; a later failure is part of the result. */
    public function run(RunOptions $options, RunObserver $observer = new Unobserved()): RunResult
    {
        $type = $this->pluginType($options->dataType);
        if ($options->export !== null) {
            $request = new Request($options, $this->workplace);

            return $this->announced($options, fn(): RunResult => $this->engine($request, $type, $observer)->result);
        }
        // A pipe has no real path, and the engine is the one to report a missing file.
        $realPath = realpath($options->file);
        $lock = $this->workplace->lock($options->dataType, $realPath === false ? $options->file : $realPath);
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

    /** Recomputes the derived data of all products and categories. */
    public function reindex(ReindexOptions $options, RunObserver $observer = new Unobserved()): RunResult
    {
        EngineRun::requireExtension();

        return $this->reindexer->reindex($options, $observer);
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

    private function import(RunOptions $options, ?PluginType $type, RunLock $lock, RunObserver $observer): RunResult
    {
        $request = $options->handsOver()
            ? new Request($options, $this->workplace, $lock->name, $this->reindexer->prepare($lock))
            : new Request($options, $this->workplace);
        $run = $this->engine($request, $type, $observer, $lock);
        if ($options->dryRun) {
            return $run->result;
        }
        $result = $options->handsOver()
            ? $this->reindexer->follow($run, $options->reindex, $lock, $observer)
            : $run->result;

        return $this->media->close($result, $options->handsOver() ? null : $lock, $observer);
    }

    private function engine(
        Request $request,
        ?PluginType $type,
        RunObserver $observer,
        ?RunLock $lock = null,
    ): EngineRun {
        $host = new Host($this->plugins, $type, $request, $this->media, $this->deletion, $lock?->name);

        return EngineRun::execute($request->toJson($host), $observer, $lock, $host);
    }
}
