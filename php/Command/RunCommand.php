<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Command;

use Fujin\Shuttle\Console\ConsoleObserver;
use Fujin\Shuttle\Console\ExitCode;
use Fujin\Shuttle\Console\ResultPrinter;
use Fujin\Shuttle\Console\StopSignals;
use Fujin\Shuttle\ProfileFacade;
use Symfony\Component\Console\Attribute\AsCommand;
use Symfony\Component\Console\Command\Command;
use Symfony\Component\Console\Input\InputInterface;
use Symfony\Component\Console\Output\OutputInterface;

#[AsCommand(name: 'fujin:shuttle:run', description: 'Imports a file, writing only what differs from the shop')]
final class RunCommand extends Command
{
    public function __construct(
        private readonly ProfileFacade $facade,
    ) {
        parent::__construct();
    }

    /** Catches here, not in execute(), so that what Symfony finds wrong with the input is reported as JSON too. */
    #[\Override]
    public function run(InputInterface $input, OutputInterface $output): int
    {
        try {
            return parent::run($input, $output);
        } catch (\Throwable $failure) {
            (new ResultPrinter($input, $output))->printFailure($failure);

            return ExitCode::Failed->value;
        }
    }

    #[\Override]
    protected function configure(): void
    {
        $this->setDefinition(RunInput::definition())->setHelp(ExitCode::HELP);
    }

    #[\Override]
    protected function execute(InputInterface $input, OutputInterface $output): int
    {
        $given = new RunInput($input);
        $options = $given->options();
        $notices = $given->notices();

        $signals = StopSignals::listen();
        $observer = new ConsoleObserver($output, $signals);
        try {
            array_map($observer->log(...), $notices);
            $result = $this->facade->run($options, $observer);
            $observer->endProgress();
            (new ResultPrinter($input, $output))->print($result, $options, $observer->log);
        } finally {
            $signals->restore();
        }

        return ExitCode::of($result)->value;
    }
}
