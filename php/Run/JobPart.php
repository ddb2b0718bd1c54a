<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Run;

/** Ties a run to a job: the engine commits only while the job has this `lock_token`. */
final readonly class JobPart
{
    /**
     * @param ?array{start: int, rows: int, seconds: ?int} $slice null for the whole file
     * @param bool $resumes whether the rows in the job's ledger are only to be counted
     */
    public function __construct(
        public string $jobId,
        public string $lockName,
        public ?array $slice = null,
        public bool $resumes = false,
    ) {}

    /** @return array<string, mixed> */
    public function toRequest(): array
    {
        return [
            'job' => ['id' => $this->jobId, 'lockToken' => $this->lockName, 'resumes' => $this->resumes],
            ...($this->slice === null ? [] : ['slice' => $this->slice]),
        ];
    }
}
