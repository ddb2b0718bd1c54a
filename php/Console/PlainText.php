<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Console;

use Symfony\Component\Console\Output\ConsoleOutputInterface;
use Symfony\Component\Console\Output\OutputInterface;

/** Writes lines that may quote a file: nothing in them acts as console markup or as a terminal command. */
final readonly class PlainText
{
    /** Control characters, line separators, and those that reorder the text around them. */
    private const UNSAFE = '/[\p{Cc}\x{2028}-\x{202E}\x{2066}-\x{2069}]/u';

    public function __construct(
        public OutputInterface $output,
    ) {}

    public static function errorsOf(OutputInterface $output): self
    {
        return new self($output instanceof ConsoleOutputInterface ? $output->getErrorOutput() : $output);
    }

    public function line(string $text): void
    {
        $this->output->writeln(self::printable($text), OutputInterface::OUTPUT_RAW);
    }

    public function lineEvenIfQuiet(string $text): void
    {
        $this->output->writeln(self::printable($text), OutputInterface::OUTPUT_RAW | OutputInterface::VERBOSITY_QUIET);
    }

    public static function printable(string $text): string
    {
        return (string) preg_replace_callback(
            self::UNSAFE,
            static fn(array $match): string => sprintf('\u%04x', (int) mb_ord($match[0], encoding: 'UTF-8')),
            mb_scrub($text, encoding: 'UTF-8'),
        );
    }
}
