<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Command;

use Fujin\Shuttle\Console\ExitCode;
use Fujin\Shuttle\Run\RunOptions;
use Fujin\Shuttle\ShuttleException;
use Symfony\Component\Console\Attribute\AsCommand;
use Symfony\Component\Console\Input\InputArgument;
use Symfony\Component\Console\Input\InputInterface;
use Symfony\Component\Console\Input\InputOption;
use Symfony\Component\Console\Output\OutputInterface;

#[AsCommand(name: 'fujin:shuttle:template', description: 'Writes the header of a data type, or an example file')]
final class TemplateCommand extends ShuttleCommand
{
    #[\Override]
    protected function configure(): void
    {
        $file = 'A new CSV file, or - for standard output';
        $this->setDefinition([
            new InputArgument('file', InputArgument::OPTIONAL, $file, RunOptions::STANDARD_OUTPUT),
            ...CommandLine::valueOptions(['type' => CommandLine::TYPE_HELP]),
            new InputOption('example', description: 'Add a few rows'),
        ]);
    }

    #[\Override]
    protected function execute(InputInterface $input, OutputInterface $output): int
    {
        $given = new CommandLine($input);
        $type = $given->dataType();
        $csv = $given->flag('example') ? $this->facade->example($type) : $this->facade->template($type);
        $given->file() === RunOptions::STANDARD_OUTPUT
            ? $output->write($csv, options: OutputInterface::OUTPUT_RAW | OutputInterface::VERBOSITY_QUIET)
            : self::create($given->file(), $csv);

        return ExitCode::Clean->value;
    }

    /** Never over an existing file, which may be a template that somebody has filled in. */
    private static function create(string $file, string $csv): void
    {
        if (file_exists($file)) {
            throw ShuttleException::cannotWrite($file, 'it exists already');
        }
        set_error_handler(
            static fn(int $_, string $warning): never => throw ShuttleException::cannotWrite(
                $file,
                (string) preg_replace('/^.*: /s', replacement: '', subject: $warning),
            ),
        );
        try {
            file_put_contents($file, $csv);
        } finally {
            restore_error_handler();
        }
    }
}
