<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Bench;

use Fujin\Shuttle\Tests\Support\Project;

/** One of the programs that are compared. */
final readonly class Side
{
    /** @param \Closure(Workload): string $command */
    public function __construct(
        public string $name,
        public \Closure $command,
    ) {}

    /** @param string $options further options of our command, as they would be typed in a shell */
    public static function ours(string $options, string $name = 'ours'): self
    {
        return new self($name, static function (Workload $workload) use ($options): string {
            $words = array_map(escapeshellarg(...), [Project::path('bin/console'), ...$workload->arguments()]);

            return implode(' ', [...$words, '--no-ansi --quiet', $options]);
        });
    }

    /** @param string $template a shell command in which `{}` stands for the file */
    public static function other(string $template, string $name = 'other'): self
    {
        return new self($name, static fn(Workload $workload): string => strtr($template, [
            '{}' => escapeshellarg($workload->file()),
        ]));
    }
}
