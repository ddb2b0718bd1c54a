<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Command;

use Fujin\Shuttle\Console\ExitCode;
use Fujin\Shuttle\Job\ConsoleJobs;
use Fujin\Shuttle\ProfileFacade;
use Fujin\Shuttle\Run\FileOptions;
use Fujin\Shuttle\Run\MappingJson;
use Fujin\Shuttle\Run\ReindexMode;
use Fujin\Shuttle\Run\RunObserver;
use Fujin\Shuttle\Run\RunOptions;
use Fujin\Shuttle\Run\RunResult;
use Symfony\Component\Console\Attribute\AsCommand;
use Symfony\Component\Console\Input\InputArgument;
use Symfony\Component\Console\Input\InputInterface;
use Symfony\Component\Console\Input\InputOption;
use Symfony\Component\Console\Output\OutputInterface;

#[AsCommand(name: 'fujin:shuttle:run', description: 'Imports a file, writing only what differs from the shop')]
final class RunCommand extends ShuttleCommand
{
    private const VALUE_OPTIONS = [
        'type' => CommandLine::TYPE_HELP,
        'batch-size' => 'Rows in one transaction [default: 500]',
        'reindex' => 'auto (what changed), full or none [default: auto]',
        'concurrency' => CommandLine::CONCURRENCY_HELP,
        'parent-category' => CommandLine::PARENT_CATEGORY_HELP,
        'lists' => 'replace, or add to never remove from a list [default: replace]',
        'stock' => 'For inventory: absolute, or minus-open-orders if the file counts sold units [default: absolute]',
        'format' => 'csv, xlsx, json, jsonl or xml [default: what the content shows]',
        'delimiter' => 'For CSV: ",", ";", tab or "|" [default: what the header shows]',
        'sheet' => 'For XLSX: the sheet\'s name [default: the one with most known columns]',
        'record-path' => 'For JSON and XML: where the records are, as in catalog/product [default: where the key column is]',
        'encoding' => 'The file\'s encoding, such as windows-1252',
        'decimal-mark' => '"." or ","',
        'date-order' => 'dmy or mdy, for dates such as 03/04/2027',
        'mapping' => 'A JSON file that says how the file\'s columns become ours',
        'error-file' => 'Where failed rows go [default: a new file in var/fujin-shuttle/errors/]',
    ];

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
            new InputArgument(
                'file',
                InputArgument::REQUIRED,
                'CSV, XLSX, JSON, JSON Lines or XML, also gzipped or zipped; or - for standard input',
            ),
            ...CommandLine::valueOptions(self::VALUE_OPTIONS),
            ...CommandLine::valueOptions(StrategyOptions::DESCRIPTIONS),
            ...CommandLine::valueOptions(CleanupOptions::DESCRIPTIONS),
            ...SafetyOptions::definitions(),
            new InputOption('track', description: 'Record the run as a job, which the admin can watch and stop'),
            ...MediaOptions::definitions(),
            CommandLine::jsonOption(),
        ]);
    }

    #[\Override]
    protected function execute(InputInterface $input, OutputInterface $output): int
    {
        $given = new CommandLine($input);
        $modes = array_map(static fn(ReindexMode $mode): string => $mode->value, ReindexMode::cases());
        $options = new RunOptions(
            file: $given->file(),
            dataType: $given->dataType(),
            dryRun: $given->flag('dry-run'),
            reindex: ReindexMode::from($given->choice('reindex', $modes) ?? 'auto'),
            errorFile: $given->text('error-file'),
            overrides: [
                'batchSize' => $given->count('batch-size'),
                'concurrency' => $given->count('concurrency'),
                'parentCategory' => $given->text('parent-category'),
                'mapping' => MappingJson::ofFile($given->text('mapping')),
                'lists' => $given->text('lists'),
                ...StrategyOptions::overrides($given),
                ...CleanupOptions::overrides($given),
                ...SafetyOptions::overrides($given),
                'stock' => $given->choice('stock', ['absolute', 'minus-open-orders']),
                'format' => $given->choice('format', FileOptions::FORMATS),
                'delimiter' => $given->choice('delimiter', FileOptions::DELIMITERS),
                'sheet' => $given->text('sheet'),
                'recordPath' => $given->text('record-path'),
                'dateOrder' => $given->choice('date-order', FileOptions::DATE_ORDERS),
                'encoding' => $given->text('encoding'),
                'decimalMark' => $given->text('decimal-mark'),
                ...MediaOptions::overrides($input),
            ],
        );
        $isTracked = $given->flag('track') || $given->text('cleanup') !== null && !$options->dryRun;
        $run = fn(RunObserver $observer): RunResult => $isTracked
            ? $this->jobs->runAdHoc($options, $observer)
            : $this->facade->run($options, $observer);

        return ExitCode::of($this->show($options, $run, $input, $output), $options)->value;
    }
}
