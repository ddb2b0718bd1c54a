<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Command;

use Fujin\Shuttle\Console\ExitCode;
use Fujin\Shuttle\Job\ConsoleJobs;
use Fujin\Shuttle\Job\Starter;
use Fujin\Shuttle\ProfileFacade;
use Symfony\Component\Console\Attribute\AsCommand;
use Symfony\Component\Console\Input\InputArgument;
use Symfony\Component\Console\Input\InputInterface;
use Symfony\Component\Console\Output\OutputInterface;

#[AsCommand(name: 'fujin:shuttle:resume', description: 'Goes on with a stopped or failed job after its last batch')]
final class ResumeCommand extends ShuttleCommand
{
    public function __construct(
        ProfileFacade $facade,
        private readonly ConsoleJobs $jobs,
    ) {
        parent::__construct($facade);
    }

    #[\Override]
    protected function configure(): void
    {
        $this->setHelp(ExitCode::HELP)->setDefinition([
            new InputArgument('job', InputArgument::REQUIRED, 'The job\'s id'),
            SafetyOptions::force(),
            CommandLine::jsonOption(),
        ]);
    }

    #[\Override]
    protected function execute(InputInterface $input, OutputInterface $output): int
    {
        $starter = Starter::console()->with(array_filter(['force' => (new CommandLine($input))->flag('force')]));
        [$options, $run] = $this->jobs->resume((string) $input->getArgument('job'), $starter);

        return ExitCode::of($this->show($options, $run, $input, $output), $options)->value;
    }
}
