<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Console;

use Fujin\Shuttle\Run\LogEntry;
use Fujin\Shuttle\Run\Phase;
use Fujin\Shuttle\Run\RowCounts;
use Fujin\Shuttle\Run\RunObserver;
use Symfony\Component\Console\Helper\ProgressBar;
use Symfony\Component\Console\Output\OutputInterface;

/** Draws a bar for each phase on standard error, and keeps the log for the summary. */
final class ConsoleObserver implements RunObserver
{
    /** Without a terminal each redraw is another line in somebody's log. */
    private const SECONDS_BETWEEN_LINES = 5.0;

    public readonly BoundedLog $log;

    private readonly OutputInterface $errors;

    private ?ProgressBar $bar = null;

    private ?Phase $phase = null;

    public function __construct(
        OutputInterface $output,
        private readonly StopSignals $signals,
    ) {
        $this->errors = PlainText::errorsOf($output)->output;
        $this->log = new BoundedLog();
    }

    #[\Override]
    public function progress(Phase $phase, int $done, int $total, ?RowCounts $rows = null): void
    {
        // An export does not count its rows beforehand.
        if (($phase === Phase::Exporting ? $done : $total) === 0) {
            return;
        }
        if ($this->bar === null || $phase !== $this->phase) {
            $this->endProgress();
            $this->phase = $phase;
            $this->bar = $this->newBar($phase, $phase === Phase::Exporting ? 0 : $total);
        }
        $this->bar->setProgress($done);
    }

    #[\Override]
    public function log(LogEntry $entry): void
    {
        $this->log->add($entry);
    }

    #[\Override]
    public function wantsStop(): bool
    {
        return $this->signals->received();
    }

    public function endProgress(): void
    {
        if ($this->bar === null) {
            return;
        }
        $this->errors->isDecorated() ? $this->bar->clear() : $this->errors->writeln('');
        $this->bar = null;
    }

    private function newBar(Phase $phase, int $total): ProgressBar
    {
        $bar = new ProgressBar($this->errors, $total);
        $position = $total === 0 ? '%current%' : '%current%/%max% [%bar%] %percent:3s%%';
        $bar->setFormat(str_pad($phase->value, length: 11) . "{$position} %elapsed%");
        if (!$this->errors->isDecorated()) {
            $bar->minSecondsBetweenRedraws(self::SECONDS_BETWEEN_LINES);
        }

        return $bar;
    }
}
