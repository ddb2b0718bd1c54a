<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Command;

use Fujin\Shuttle\Console\ExitCode;
use Fujin\Shuttle\Job\ConsoleJobs;
use Fujin\Shuttle\Profile\ProfileStore;
use Fujin\Shuttle\ProfileFacade;
use Fujin\Shuttle\Remote\Backlog;
use Fujin\Shuttle\Run\RunStatus;
use Symfony\Component\Console\Attribute\AsCommand;
use Symfony\Component\Console\Input\InputArgument;
use Symfony\Component\Console\Input\InputInterface;
use Symfony\Component\Console\Output\OutputInterface;

#[AsCommand(name: 'fujin:shuttle:run-profile', description: 'Runs a stored profile as a tracked job')]
final class RunProfileCommand extends ShuttleCommand
{
    public function __construct(
        ProfileFacade $facade,
        private readonly ProfileStore $profiles,
        private readonly ConsoleJobs $jobs,
        private readonly Backlog $backlog,
    ) {
        parent::__construct($facade);
    }

    #[\Override]
    protected function configure(): void
    {
        $this->setHelp('Exit codes: 0 clean or stopped, 1 failed, 2 finished with bad rows, 3 already running.');
        $this->setDefinition([
            new InputArgument('profile', InputArgument::REQUIRED, CommandLine::PROFILE_HELP),
            ...SafetyOptions::forOneRun(),
            CommandLine::jsonOption(),
        ]);
    }

    #[\Override]
    protected function execute(InputInterface $input, OutputInterface $output): int
    {
        $profile = $this->profiles->get((string) $input->getArgument('profile'));
        $given = new CommandLine($input);
        $overrides = SafetyOptions::ofOneRun($given);
        $worst = ExitCode::Clean;
        while ($profile !== null) {
            [$options, $run] = $this->jobs->prepare($profile, $given->flag('dry-run'), $overrides);
            $result = $this->show($options, $run, $input, $output);
            // As in Fujin: somebody meant to stop it, which is no failure for a cron job to report.
            $code = $result->status === RunStatus::Stopped ? ExitCode::Clean : ExitCode::of($result, $options);
            $worst = $code === ExitCode::Clean ? $worst : $code;
            // Whoever forces a file has not seen the next.
            $overrides = [];
            $profile = $this->backlog->left($result->job);
        }

        return $worst->value;
    }
}
