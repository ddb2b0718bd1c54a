<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Command;

use Fujin\Shuttle\Console\ConsoleObserver;
use Fujin\Shuttle\Console\ExitCode;
use Fujin\Shuttle\Console\ResultPrinter;
use Fujin\Shuttle\Console\StopSignals;
use Fujin\Shuttle\ProfileFacade;
use Fujin\Shuttle\Reindex\ReindexOptions;
use Fujin\Shuttle\Run\LogEntry;
use Fujin\Shuttle\Run\RunOptions;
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

    /** @param list<LogEntry> $notices */
    final protected function watch(
        RunOptions|ReindexOptions $options,
        InputInterface $input,
        OutputInterface $output,
        array $notices = [],
    ): int {
        $signals = StopSignals::listen();
        $observer = new ConsoleObserver($output, $signals);
        try {
            array_map($observer->log(...), $notices);
            $result = $options instanceof RunOptions
                ? $this->facade->run($options, $observer)
                : $this->facade->reindex($options, $observer);
            $observer->endProgress();
            (new ResultPrinter($input, $this->resultOutput($input, $output)))->print($result, $options, $observer->log);
        } finally {
            $signals->restore();
        }

        return ExitCode::of($result, $options)->value;
    }
}
