<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Job;

use Fujin\Shuttle\Run\LogEntry;
use Fujin\Shuttle\Run\LogLevel;

/** Bounds a job's log over all its slices, and holds the entries until the next heartbeat. */
final class LogBuffer
{
    private const ENTRIES_A_LEVEL = 1000;

    /** Warnings about the file as a whole that an earlier slice has counted. */
    public int $repeatedWarnings = 0;

    /** @var array<string, int> */
    private array $levels;

    /** @var list<string> */
    private readonly array $saidBefore;

    /** @var list<LogEntry> */
    private array $entries = [];

    public function __construct(
        private readonly JobLog $log,
        private readonly string $jobId,
    ) {
        $this->levels = $log->levels($jobId);
        $this->saidBefore = $log->general($jobId);
    }

    public function add(LogEntry $entry): void
    {
        if ($entry->row === 0 && in_array(JobLog::storable($entry->message), $this->saidBefore, strict: true)) {
            $this->repeatedWarnings += $entry->level === LogLevel::Warning ? 1 : 0;

            return;
        }
        $level = $entry->level->value;
        $this->levels[$level] = ($this->levels[$level] ?? 0) + 1;
        if ($this->levels[$level] <= self::ENTRIES_A_LEVEL) {
            $this->entries[] = $entry;
        }
    }

    /** Why the job failed belongs in the log, however full it is. */
    public function addFailure(string $reason): void
    {
        $this->entries[] = new LogEntry(LogLevel::Error, $reason);
    }

    public function flush(): void
    {
        $this->log->add($this->jobId, $this->entries);
        $this->entries = [];
    }
}
