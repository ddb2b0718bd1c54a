<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Job;

use Fujin\Shuttle\File\Storage;
use Fujin\Shuttle\Schema\Tables;

/** Deletes a profile's old jobs, with every file in `jobs/` that is named after one of them. */
final readonly class History
{
    private const PRUNED_AT_ONCE = 50;

    /** The sender of a push has an hour to ask how it went. The rate limit counts these jobs too. */
    private const RECENT_PUSH_SQL =
        'finished_at > UTC_TIMESTAMP(3) - INTERVAL 1 HOUR AND ' . Starter::KIND_SQL . " <=> 'push'";

    public function __construct(
        private Tables $tables,
        private JobSettings $settings,
        private Storage $storage,
        private UndoRecords $undoRecords,
        private Ledger $ledger,
    ) {}

    public function pruneAfter(Job $ended): void
    {
        $old = $this->tables->column(
            sprintf(
                'SELECT LOWER(HEX(id)) FROM fujin_job WHERE profile_id <=> UNHEX(?) AND NOT %s AND NOT (%s)
                    ORDER BY created_at DESC, id DESC LIMIT %d OFFSET %d',
                JobStatus::ACTIVE_SQL,
                self::RECENT_PUSH_SQL,
                self::PRUNED_AT_ONCE,
                $this->settings->keptJobs(),
            ),
            [$ended->profileId],
        );
        $files = $old === [] ? [] : Storage::entries($this->storage->folder('jobs'));
        foreach (array_diff($old, [$ended->id]) as $id) {
            $isOwn = static fn(string $file): bool => str_starts_with(basename($file), "{$id}-");
            $this->storage->files->remove(array_filter($files, $isOwn));
            $this->ledger->forget($id);
            $this->tables->execute('DELETE FROM fujin_job WHERE id = UNHEX(?)', [$id]);
        }
        $this->undoRecords->deleteExpired();
    }
}
