<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Job;

use Fujin\Shuttle\Run\LogEntry;
use Fujin\Shuttle\Run\LogLevel;
use Fujin\Shuttle\Schema\StoredRow;
use Fujin\Shuttle\Schema\Tables;

/**
 * `fujin_job_log`.
 *
 * @psalm-type Entry = array{level: ?string, row: int, action: ?string, message: ?string, createdAt: ?string}
 */
final readonly class JobLog
{
    public const LEVELS = ['ERROR', 'WARNING', 'INFO', 'DEBUG'];

    private const LONGEST_MESSAGE_BYTES = 4000;

    private const FILTER = 'job_id = UNHEX(?) AND level = COALESCE(?, level) AND LOCATE(?, message) > 0';

    public function __construct(
        private Tables $tables,
    ) {}

    /** @param list<LogEntry> $entries */
    public function add(string $jobId, array $entries): void
    {
        $rows = array_map(static fn(LogEntry $entry): array => [
            $entry->level->value,
            $entry->row,
            $entry->level === LogLevel::Error && $entry->row > 0 ? 'skipped' : null,
            self::storable($entry->message),
        ], $entries);
        $this->tables->insertChildren('fujin_job_log', 'job_id, level, row_no, action, message', $jobId, $rows);
    }

    public function forgetRowsAndWarnings(string $jobId): void
    {
        $sql = "DELETE FROM fujin_job_log WHERE job_id = UNHEX(?) AND (row_no > 0 OR level = 'WARNING')";
        $this->tables->execute($sql, [$jobId]);
    }

    public static function storable(string $message): string
    {
        return mb_strcut(mb_scrub($message, encoding: 'UTF-8'), start: 0, length: self::LONGEST_MESSAGE_BYTES);
    }

    /** @return array<string, int> entries by level */
    public function levels(string $jobId): array
    {
        $levels = array_fill_keys(self::LEVELS, value: 0);
        $sql = 'SELECT level, COUNT(*) AS entries FROM fujin_job_log WHERE job_id = UNHEX(?) GROUP BY level';
        foreach ($this->tables->rows($sql, [$jobId]) as $row) {
            $levels[(string) $row['level']] = (int) $row['entries'];
        }

        return $levels;
    }

    /** @return list<string> the messages that concern no row */
    public function general(string $jobId): array
    {
        return $this->tables->column('SELECT message FROM fujin_job_log WHERE job_id = UNHEX(?) AND row_no = 0', [
            $jobId,
        ]);
    }

    /** @return list<Entry> oldest first */
    public function latest(string $jobId, int $limit): array
    {
        return array_reverse($this->where(
            "job_id = UNHEX(?) ORDER BY created_at DESC, id DESC LIMIT {$limit}",
            [$jobId],
        ));
    }

    /** @return array{entries: list<Entry>, total: int} by row */
    public function page(string $jobId, ?string $level, string $search, int $offset, int $limit): array
    {
        $values = [$jobId, $level, $search];
        $order = "ORDER BY row_no, created_at, id LIMIT {$limit} OFFSET {$offset}";

        return [
            'entries' => $this->where(self::FILTER . " {$order}", $values),
            'total' => $this->tables->number('SELECT COUNT(*) FROM fujin_job_log WHERE ' . self::FILTER, $values),
        ];
    }

    /**
     * @param list<?string> $values
     * @return list<Entry>
     */
    private function where(string $condition, array $values): array
    {
        $entries = [];
        foreach ($this->tables->rows("SELECT * FROM fujin_job_log WHERE {$condition}", $values) as $cells) {
            $row = new StoredRow($cells);
            $entries[] = [
                'level' => $row->text('level'),
                'row' => $row->int('row_no'),
                'action' => $row->text('action'),
                'message' => $row->text('message'),
                'createdAt' => $row->time('created_at'),
            ];
        }

        return $entries;
    }
}
