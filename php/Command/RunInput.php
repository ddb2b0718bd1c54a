<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Command;

use Fujin\Shuttle\Run\LogEntry;
use Fujin\Shuttle\Run\LogLevel;
use Fujin\Shuttle\Run\ReindexMode;
use Fujin\Shuttle\Run\RunOptions;
use Fujin\Shuttle\ShuttleException;
use Symfony\Component\Console\Input\InputArgument;
use Symfony\Component\Console\Input\InputInterface;
use Symfony\Component\Console\Input\InputOption;

/** The command line of `fujin:shuttle:run`. The engine checks the values that it is given. */
final readonly class RunInput
{
    private const VALUE_OPTIONS = [
        'type' => 'What the file holds [default: product]',
        'batch-size' => 'Rows in one transaction [default: 500]',
        'reindex' => 'auto (what changed), full or none [default: auto]',
        'concurrency' => 'The most database connections that write at once [default: the setting]',
        'parent-category' => 'The id of the category below which paths start [default: the storefront\'s root]',
        'lists' => 'replace, or add to never remove from a list [default: replace]',
        'encoding' => 'The file\'s encoding, such as windows-1252',
        'decimal-mark' => '"." or ","',
        'error-file' => 'Where failed rows go [default: a new file in var/fujin-shuttle/errors/]',
        'media-mode' => 'filesaver, raw or worker; accepted, but media is not imported yet',
        'media-workers' => 'Accepted, but media is not imported yet',
    ];

    public function __construct(
        private InputInterface $input,
    ) {}

    /** @return list<InputArgument|InputOption> */
    public static function definition(): array
    {
        $definition = [new InputArgument('file', InputArgument::REQUIRED, 'The CSV file')];
        foreach (self::VALUE_OPTIONS as $name => $description) {
            $definition[] = new InputOption($name, mode: InputOption::VALUE_REQUIRED, description: $description);
        }

        return [
            ...$definition,
            new InputOption('dry-run', description: 'Check and count, but write nothing'),
            new InputOption('json', description: 'Print the result as one JSON object'),
        ];
    }

    public function options(): RunOptions
    {
        $overrides = [
            'batchSize' => $this->count('batch-size'),
            'concurrency' => $this->count('concurrency'),
            'parentCategory' => $this->text('parent-category'),
            'lists' => $this->text('lists'),
            'encoding' => $this->text('encoding'),
            'decimalMark' => $this->text('decimal-mark'),
        ];
        $modes = array_map(static fn(ReindexMode $mode): string => $mode->value, ReindexMode::cases());

        return new RunOptions(
            file: (string) $this->input->getArgument('file'),
            dataType: $this->text('type') ?? 'product',
            dryRun: $this->input->getOption('dry-run') === true,
            reindex: ReindexMode::from($this->choice('reindex', $modes) ?? 'auto'),
            errorFile: $this->text('error-file'),
            overrides: array_filter($overrides, static fn(int|string|null $value): bool => $value !== null),
        );
    }

    /** @return list<LogEntry> */
    public function notices(): array
    {
        $media = [$this->choice('media-mode', ['filesaver', 'raw', 'worker']), $this->count('media-workers')];

        return (
            $media === [null, null]
                ? []
                : [new LogEntry(
                    LogLevel::Info,
                    'media is not imported yet, so --media-mode and --media-workers have no effect',
                )]
        );
    }

    private function text(string $name): ?string
    {
        if ($this->input->getOption($name) === null) {
            return null;
        }
        $value = (string) $this->input->getOption($name);

        return $value === '' ? throw ShuttleException::wrongOption($name, $value, 'a value') : $value;
    }

    private function count(string $name): ?int
    {
        $value = $this->text($name);
        if ($value === null) {
            return null;
        }
        $count = (int) filter_var($value, FILTER_VALIDATE_INT);

        return $count > 0 ? $count : throw ShuttleException::wrongOption($name, $value, 'a whole number above 0');
    }

    /** @param list<string> $choices */
    private function choice(string $name, array $choices): ?string
    {
        $value = $this->text($name);

        return in_array($value, [null, ...$choices], strict: true)
            ? $value
            : throw ShuttleException::wrongOption($name, $value, 'one of ' . implode(', ', $choices));
    }
}
