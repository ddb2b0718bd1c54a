<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Command;

use Fujin\Shuttle\Console\ExitCode;
use Fujin\Shuttle\Console\PlainText;
use Fujin\Shuttle\Profile\Definitions;
use Fujin\Shuttle\Profile\Fields;
use Fujin\Shuttle\ProfileFacade;
use Fujin\Shuttle\Refusal;
use Symfony\Component\Console\Attribute\AsCommand;
use Symfony\Component\Console\Input\InputArgument;
use Symfony\Component\Console\Input\InputInterface;
use Symfony\Component\Console\Output\OutputInterface;

#[AsCommand(
    name: 'fujin:shuttle:profile:import',
    description: 'Creates or updates a profile from JSON, and prints its id',
)]
final class ProfileImportCommand extends ShuttleCommand
{
    public function __construct(
        ProfileFacade $facade,
        private readonly Definitions $definitions,
    ) {
        parent::__construct($facade);
    }

    #[\Override]
    protected function configure(): void
    {
        $this->setDefinition([new InputArgument('file', InputArgument::REQUIRED, 'The JSON file')]);
    }

    #[\Override]
    protected function execute(InputInterface $input, OutputInterface $output): int
    {
        $file = (new CommandLine($input))->file();
        $json = is_readable($file) && !is_dir($file) ? (string) file_get_contents($file) : throw Refusal::noFile($file);
        // Editors on Windows put a byte order mark first.
        /** @var array<array-key, mixed>|scalar|null $definition */
        $definition = json_decode(
            (string) preg_replace('/^\xEF\xBB\xBF/', replacement: '', subject: $json),
            associative: true,
        );
        if (!is_array($definition)) {
            throw Refusal::unreadableFile("{$file} does not hold a JSON object");
        }
        (new PlainText($output))->line($this->definitions->saveWithAnyPath(new Fields($definition))->id);

        return ExitCode::Clean->value;
    }
}
