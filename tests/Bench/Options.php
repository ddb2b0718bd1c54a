<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Bench;

/** A command line of one file, or a suite's name in its place, and `--name=value` options. */
final readonly class Options
{
    /** @param array<string, string> $values */
    private function __construct(
        public string $file,
        private array $values,
    ) {}

    /**
     * @param list<string> $arguments
     * @param string $usage the help text; the options that it names are the known ones
     */
    public static function parse(array $arguments, string $usage): self
    {
        $files = [];
        $values = [];
        $match = [];
        foreach ($arguments as $argument) {
            if (!str_starts_with($argument, '-')) {
                $files[] = $argument;
                continue;
            }
            if (preg_match('/^--(\w+)=(.+)/s', $argument, $match) !== 1 || !str_contains($usage, "--{$match[1]}=")) {
                throw new \RuntimeException($usage);
            }
            $values[$match[1]] = $match[2];
        }

        return count($files) === 1 ? new self($files[0], $values) : throw new \RuntimeException($usage);
    }

    public function get(string $name): ?string
    {
        return $this->values[$name] ?? null;
    }

    public function count(string $name): ?int
    {
        $value = $this->get($name);
        if ($value !== null && (!ctype_digit($value) || (int) $value === 0)) {
            throw new \RuntimeException("--{$name} must be a whole number from 1");
        }

        return $value === null ? null : (int) $value;
    }
}
