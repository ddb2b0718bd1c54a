<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Command;

use Fujin\Shuttle\ShuttleException;
use Symfony\Component\Console\Input\InputInterface;
use Symfony\Component\Console\Input\InputOption;

/** Typed values of a command's options; null where one is not given. */
final readonly class CommandLine
{
    public const TYPE_HELP = 'product, product_variants, category, inventory, entities_metadata, product_extra, rules, or a plugin\'s type [default: product]';

    public const CONCURRENCY_HELP = 'The most database connections that write at once [default: the setting]';

    public const PARENT_CATEGORY_HELP = 'The id of the category below which paths start [default: the storefront\'s root]';

    public const PROFILE_HELP = 'The profile\'s id, which fujin:shuttle:profile:list shows';

    public function __construct(
        private InputInterface $input,
    ) {}

    /**
     * @param array<string, string> $descriptions by name
     * @return list<InputOption>
     */
    public static function valueOptions(array $descriptions): array
    {
        $options = [];
        foreach ($descriptions as $name => $description) {
            $options[] = new InputOption($name, mode: InputOption::VALUE_REQUIRED, description: $description);
        }

        return $options;
    }

    public static function jsonOption(): InputOption
    {
        return new InputOption('json', description: 'Print the result as one JSON object');
    }

    public function file(): string
    {
        return (string) $this->input->getArgument('file');
    }

    public function dataType(): string
    {
        return $this->text('type') ?? 'product';
    }

    public function flag(string $name): bool
    {
        return $this->input->getOption($name) === true;
    }

    public function text(string $name): ?string
    {
        if ($this->input->getOption($name) === null) {
            return null;
        }
        $value = (string) $this->input->getOption($name);

        return $value === '' ? throw ShuttleException::wrongOption($name, $value, 'a value') : $value;
    }

    public function count(string $name, int $least = 1, int $most = PHP_INT_MAX): ?int
    {
        $value = $this->text($name);
        $range = ['options' => ['min_range' => $least, 'max_range' => $most]];
        $count = $value === null ? null : filter_var($value, FILTER_VALIDATE_INT, $range);
        $bounds = $most === PHP_INT_MAX ? 'above ' . ($least - 1) : "from {$least} to {$most}";

        return $count !== false
            ? $count
            : throw ShuttleException::wrongOption($name, (string) $value, "a whole number {$bounds}");
    }

    /** @param list<string> $choices */
    public function choice(string $name, array $choices): ?string
    {
        $value = $this->text($name);

        return in_array($value, [null, ...$choices], strict: true)
            ? $value
            : throw ShuttleException::wrongOption($name, $value, 'one of ' . implode(', ', $choices));
    }

    /** @return list<string> split as a CSV header is, so that a quoted name can hold a comma */
    public function names(string $name): array
    {
        $value = $this->text($name);
        if ($value === null) {
            return [];
        }
        $names = array_map(static fn(?string $entry): string => trim((string) $entry), str_getcsv($value, escape: ''));

        return in_array('', $names, strict: true)
            ? throw ShuttleException::wrongOption($name, $value, 'a list of names, separated by commas')
            : array_values($names);
    }
}
