<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Command;

use Fujin\Shuttle\Console\PlainText;
use Fujin\Shuttle\Console\ResultPrinter;
use Fujin\Shuttle\Run\ExportSelection;
use Fujin\Shuttle\Run\FileOptions;
use Fujin\Shuttle\Run\RunOptions;
use Symfony\Component\Console\Attribute\AsCommand;
use Symfony\Component\Console\Input\InputArgument;
use Symfony\Component\Console\Input\InputInterface;
use Symfony\Component\Console\Output\OutputInterface;

#[AsCommand(name: 'fujin:shuttle:export', description: 'Exports a data type as a file that imports again')]
final class ExportCommand extends ShuttleCommand
{
    private const VALUE_OPTIONS = [
        'type' => CommandLine::TYPE_HELP,
        'format' => 'csv, xlsx or jsonl [default: by the file\'s name, else csv]',
        'delimiter' => 'For CSV: ",", ";", tab or "|" [default: ","]',
        'decimal-mark' => 'For CSV: "." or "," [default: "."]',
        'encoding' => 'For CSV: utf-8, utf-8-bom as Excel needs it, or one such as windows-1252 [default: utf-8]',
        'line-end' => 'For CSV: lf or crlf [default: lf]',
        'batch-size' => 'Rows in one page',
        'locales' => 'Languages that get columns of their own, as in de-DE,en-GB; or all',
        'columns' => 'Only these, as in name,price; the key columns are always written',
        'sales-channel' => 'Only what is in this sales channel, by name or id',
        'category' => 'Only what is in or below this category, by path or id',
        'manufacturer' => 'Only products of this manufacturer, by name or id',
        'changed-since' => 'Only what was created or changed since, as in 2026-12-24 or "2026-12-24 18:00:00" (UTC)',
        'parent-category' => CommandLine::PARENT_CATEGORY_HELP,
    ];

    #[\Override]
    protected function configure(): void
    {
        $this->setDefinition([
            new InputArgument('file', InputArgument::REQUIRED, 'The file to write, or - for standard output'),
            ...CommandLine::valueOptions(self::VALUE_OPTIONS),
            CommandLine::jsonOption(),
        ]);
    }

    #[\Override]
    protected function execute(InputInterface $input, OutputInterface $output): int
    {
        $given = new CommandLine($input);
        $options = new RunOptions(
            file: $given->file(),
            dataType: $given->dataType(),
            overrides: [
                'exportFormat' => $given->choice('format', FileOptions::EXPORT_FORMATS),
                'exportDelimiter' => $given->choice('delimiter', FileOptions::DELIMITERS),
                'exportDecimalMark' => $given->choice('decimal-mark', FileOptions::DECIMAL_MARKS),
                'exportEncoding' => $given->text('encoding'),
                'exportLineEnd' => $given->choice('line-end', FileOptions::LINE_ENDS),
                'batchSize' => $given->count('batch-size'),
                'parentCategory' => $given->text('parent-category'),
            ],
            export: new ExportSelection(
                $given->names('columns'),
                $given->names('locales'),
                $given->text('sales-channel'),
                $given->text('category'),
                $given->text('manufacturer'),
                $given->text('changed-since'),
            ),
        );
        if (!in_array($options->file, RunOptions::STANDARD_OUTPUT_NAMES, strict: true)) {
            return $this->watch($options, $input, $output);
        }

        // The engine writes past PHP's buffers, so whatever a plugin echoes or PHP warns of can be kept out of the data.
        $errors = PlainText::errorsOf($output)->output;
        ob_start(static function (string $echoed) use ($errors): string {
            $errors->write($echoed, options: OutputInterface::OUTPUT_RAW);

            return '';
        });
        try {
            return $this->watch($options, $input, $output);
        } finally {
            ob_end_flush();
        }
    }

    #[\Override]
    protected function resultOutput(InputInterface $input, OutputInterface $output): OutputInterface
    {
        return ResultPrinter::besideData($input, $output);
    }
}
