<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Command;

use Fujin\Shuttle\Console\ExitCode;
use Fujin\Shuttle\Profile\ProfileStore;
use Fujin\Shuttle\ProfileFacade;
use Fujin\Shuttle\Run\RunOptions;
use Symfony\Component\Console\Attribute\AsCommand;
use Symfony\Component\Console\Input\InputArgument;
use Symfony\Component\Console\Input\InputInterface;
use Symfony\Component\Console\Output\OutputInterface;
use Symfony\Component\Filesystem\Filesystem;

#[AsCommand(name: 'fujin:shuttle:profile:export', description: 'Writes a profile as JSON')]
final class ProfileExportCommand extends ShuttleCommand
{
    public function __construct(
        ProfileFacade $facade,
        private readonly ProfileStore $profiles,
    ) {
        parent::__construct($facade);
    }

    #[\Override]
    protected function configure(): void
    {
        $file = 'The JSON file to write, or - for standard output';
        $this->setDefinition([
            new InputArgument('profile', InputArgument::REQUIRED, CommandLine::PROFILE_HELP),
            new InputArgument('file', InputArgument::OPTIONAL, $file, RunOptions::STANDARD_OUTPUT),
        ]);
    }

    #[\Override]
    protected function execute(InputInterface $input, OutputInterface $output): int
    {
        $json = $this->profiles->get((string) $input->getArgument('profile'))->toJson();
        $file = (new CommandLine($input))->file();
        in_array($file, RunOptions::STANDARD_OUTPUT_NAMES, strict: true)
            ? $output->write($json, options: OutputInterface::OUTPUT_RAW | OutputInterface::VERBOSITY_QUIET)
            : (new Filesystem())->dumpFile($file, $json);

        return ExitCode::Clean->value;
    }
}
