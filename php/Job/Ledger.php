<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Job;

use Fujin\Shuttle\Schema\Tables;

/** `fujin_job_ledger`, in which the engine keeps a job's source and finished rows until the job has finished. */
final readonly class Ledger
{
    public function __construct(
        private Tables $tables,
    ) {}

    /** @return ?string the xxh128 of the job's file; null if it has not been read to its end */
    public function source(string $jobId): ?string
    {
        return (
            $this->tables->column("SELECT content FROM fujin_job_ledger WHERE job_id = UNHEX(?) AND kind = 'source' LIMIT 1", [
                $jobId,
            ])[0] ?? null
        );
    }

    public function hasBatches(string $jobId): bool
    {
        $sql = "SELECT 1 FROM fujin_job_ledger WHERE job_id = UNHEX(?) AND kind = 'written' LIMIT 1";

        return $this->tables->column($sql, [$jobId]) !== [];
    }

    public function forgetRows(string $jobId): void
    {
        $this->tables->execute("DELETE FROM fujin_job_ledger WHERE job_id = UNHEX(?) AND kind <> 'source'", [$jobId]);
    }

    /** A job that has counted rows can then no longer be resumed. */
    public function forget(string $jobId): void
    {
        $this->tables->execute('DELETE FROM fujin_job_ledger WHERE job_id = UNHEX(?)', [$jobId]);
    }
}
