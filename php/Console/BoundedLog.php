<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Console;

use Fujin\Shuttle\Run\LogEntry;
use Fujin\Shuttle\Run\LogLevel;

/** The first entries of each level. */
final class BoundedLog
{
    private const ENTRIES_A_LEVEL = 100;

    /** @var array<string, list<LogEntry>> */
    private array $entries = [];

    public function add(LogEntry $entry): void
    {
        if (count($this->entries[$entry->level->value] ?? []) < self::ENTRIES_A_LEVEL) {
            $this->entries[$entry->level->value][] = $entry;
        }
    }

    /** @return list<LogEntry> in row order; the engine's threads log in any */
    public function of(LogLevel $level): array
    {
        $entries = $this->entries[$level->value] ?? [];
        usort($entries, static fn(LogEntry $one, LogEntry $other): int => $one->row <=> $other->row);

        return $entries;
    }
}
