<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Run;

/** Ties a run to a job: the engine commits only while the job has this `lock_token`. */
final readonly class JobPart
{
    /** @param ?array{start: int, rows: int, seconds: ?int} $slice null for the whole file */
    public function __construct(
        public string $jobId,
        public string $lockName,
        public ?array $slice = null,
    ) {}

    /** @return array<string, mixed> */
    public function toRequest(): array
    {
        return [
            'job' => ['id' => $this->jobId, 'lockToken' => $this->lockName],
            ...($this->slice === null ? [] : ['slice' => $this->slice]),
        ];
    }
}
