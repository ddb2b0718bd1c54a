<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Engine;

use Fujin\Shuttle\Run\Breach;
use Fujin\Shuttle\Run\LogEntry;
use Fujin\Shuttle\Run\LogLevel;
use Fujin\Shuttle\Run\RowCounts;

/**
 * What the engine did.
 *
 * @psalm-import-type Answer from Derived
 * @psalm-type Group = array{action: string, entity: string, column: string, count: int, examples: list<array{row: int, key: string, old: string, new: string}>}
 */
final readonly class Report
{
    /**
     * @param array<string, int> $references what was created for the rows, by table
     * @param list<LogEntry> $errors the first ones, in row order
     * @param array<string, float> $stages seconds by stage
     * @param ?int $next where the following slice starts, if there is one
     * @param list<Breach> $limits those that the file exceeds, also in a dry or forced run
     * @param bool $limited whether they have ended the run
     * @param ?list<Group> $changes what a dry run that has finished would do
     */
    public function __construct(
        public RowCounts $counts = new RowCounts(),
        public int $touched = 0,
        public array $references = [],
        public array $errors = [],
        public ?string $errorFile = null,
        public array $stages = [],
        public bool $stopped = false,
        public Derived $derived = new Derived(),
        public ?int $next = null,
        public array $limits = [],
        public bool $limited = false,
        public ?array $changes = null,
    ) {}

    public static function fromJson(string $json): self
    {
        /**
         * @var array{
         *     status: string, touched: int, references: array<string, int>, errors: list<array{row: int, message: string}>,
         *     errorFile: ?string, stages: array<string, float>, derived?: ?Answer, next?: ?int, changes: ?list<Group>,
         *     limits: list<array{limit: string, count: int, of: int, percent: int, message: string}>,
         *     total: int, processed: int, created: int, updated: int, unchanged: int, skipped: int, failed: int, empty: int, warnings: int
         * } $answer
         */
        $answer = json_decode($json, associative: true, flags: JSON_THROW_ON_ERROR);
        $derived = $answer['derived'] ?? null;
        $errors = [];
        foreach ($answer['errors'] as $error) {
            $errors[] = new LogEntry(LogLevel::Error, $error['message'], $error['row']);
        }

        return new self(
            RowCounts::from($answer),
            $answer['touched'],
            $answer['references'],
            $errors,
            $answer['errorFile'],
            $answer['stages'],
            $answer['status'] === 'stopped',
            $derived === null ? new Derived() : Derived::from($derived),
            $answer['next'] ?? null,
            array_map(static fn(array $breach): Breach => new Breach(...$breach), $answer['limits']),
            $answer['status'] === 'limited',
            $answer['changes'],
        );
    }
}
