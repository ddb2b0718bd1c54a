<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Engine;

use Fujin\Shuttle\Run\LogEntry;
use Fujin\Shuttle\Run\LogLevel;
use Fujin\Shuttle\Run\Phase;
use Fujin\Shuttle\Run\RowCounts;
use Fujin\Shuttle\Run\RunObserver;

/**
 * The answer to one poll.
 *
 * @psalm-import-type Question from Host
 */
final readonly class Progress
{
    /**
     * @param list<LogEntry> $log
     * @param array<string, list<string>> $changed hex ids by table
     * @param list<Question> $questions
     */
    private function __construct(
        public bool $done,
        public Phase $phase,
        public int $position,
        public RowCounts $counts,
        public array $log,
        public array $changed,
        public array $questions,
    ) {}

    public function tell(RunObserver $observer): void
    {
        array_map($observer->log(...), $this->log);
        $observer->progress($this->phase, $this->position, $this->counts->total, $this->counts);
    }

    public static function fromJson(string $json): self
    {
        /**
         * @var array{
         *     done: bool, phase: string, checked: int, mediaLeft: int, log: list<array{level: string, row: int, message: string}>,
         *     changed: array<string, list<string>>, questions: list<Question>,
         *     total: int, processed: int, created: int, updated: int, unchanged: int, skipped: int, failed: int, empty: int, warnings: int
         * } $answer
         */
        $answer = json_decode($json, associative: true, flags: JSON_THROW_ON_ERROR);
        $phase = Phase::from($answer['phase']);
        $log = [];
        foreach ($answer['log'] as $entry) {
            $log[] = new LogEntry(LogLevel::from($entry['level']), $entry['message'], $entry['row']);
        }
        $position = match ($phase) {
            Phase::Resolving => $answer['checked'],
            Phase::Media => $answer['total'] - $answer['mediaLeft'],
            default => $answer['processed'],
        };

        return new self(
            $answer['done'],
            $phase,
            $position,
            RowCounts::from($answer),
            $log,
            $answer['changed'],
            $answer['questions'],
        );
    }
}
