<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Run;

/** Ties a run to a job: the engine commits only while the job has this `lock_token`. */
final readonly class JobPart
{
    /**
     * @param ?array{start: int, rows: int, seconds: ?int} $slice null for the whole file
     * @param bool $resumes whether the rows in the job's ledger are only to be counted
     * @param ?string $undoes makes the run take back that job, instead of reading a file
     */
    public function __construct(
        public string $jobId,
        public string $lockName,
        public ?array $slice = null,
        public bool $resumes = false,
        public bool $undoable = false,
        public ?string $undoes = null,
    ) {}

    /** @return array<string, mixed> */
    public function toRequest(): array
    {
        return [
            'job' => [
                'id' => $this->jobId,
                'lockToken' => $this->lockName,
                'resumes' => $this->resumes,
                'undoable' => $this->undoable,
            ],
            'undo' => $this->undoes,
            ...($this->slice === null ? [] : ['slice' => $this->slice]),
        ];
    }
}
