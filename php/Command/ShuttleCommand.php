<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Command;

use Fujin\Shuttle\Console\ConsoleObserver;
use Fujin\Shuttle\Console\ExitCode;
use Fujin\Shuttle\Console\ResultPrinter;
use Fujin\Shuttle\Console\StopSignals;
use Fujin\Shuttle\ProfileFacade;
use Fujin\Shuttle\Reindex\ReindexOptions;
use Fujin\Shuttle\Run\RunObserver;
use Fujin\Shuttle\Run\RunOptions;
use Fujin\Shuttle\Run\RunResult;
use Symfony\Component\Console\Command\Command;
use Symfony\Component\Console\Input\InputInterface;
use Symfony\Component\Console\Output\OutputInterface;

/** What all commands share: one line for a failure, signals, progress and the result. */
abstract class ShuttleCommand extends Command
{
    public function __construct(
        protected readonly ProfileFacade $facade,
    ) {
        parent::__construct();
    }

    /** Catches here, not in execute(), so that what Symfony finds wrong with the input is reported as JSON too. */
    #[\Override]
    final public function run(InputInterface $input, OutputInterface $output): int
    {
        try {
            return parent::run($input, $output);
        } catch (\Throwable $failure) {
            (new ResultPrinter($input, $this->resultOutput($input, $output)))->printFailure($failure);

            return ExitCode::Failed->value;
        }
    }

    /** Where the summary or the JSON object goes. */
    protected function resultOutput(InputInterface $input, OutputInterface $output): OutputInterface
    {
        return $output;
    }

    final protected function watch(
        RunOptions|ReindexOptions $options,
        InputInterface $input,
        OutputInterface $output,
    ): int {
        $run = fn(RunObserver $observer): RunResult => $options instanceof RunOptions
            ? $this->facade->run($options, $observer)
            : $this->facade->reindex($options, $observer);

        return ExitCode::of($this->show($options, $run, $input, $output), $options)->value;
    }

    /** @param \Closure(RunObserver): RunResult $run */
    final protected function show(
        RunOptions|ReindexOptions $options,
        \Closure $run,
        InputInterface $input,
        OutputInterface $output,
    ): RunResult {
        $signals = StopSignals::listen();
        $observer = new ConsoleObserver($output, $signals);
        try {
            $result = $run($observer);
            $observer->endProgress();
            (new ResultPrinter($input, $this->resultOutput($input, $output)))->print($result, $options, $observer->log);
        } finally {
            $observer->endProgress();
            $signals->restore();
        }

        return $result;
    }
}
