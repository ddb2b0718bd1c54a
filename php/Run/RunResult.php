<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Run;

use Fujin\Shuttle\Engine\Report;

final readonly class RunResult
{
    /**
     * @param ?string $reason why the run failed or was refused
     * @param ?float $reindexSeconds null if no hand-over took place
     */
    public function __construct(
        public RunStatus $status,
        public Report $report = new Report(),
        public ?string $reason = null,
        public ?float $reindexSeconds = null,
    ) {}

    /** Of a run that did not start. */
    public static function of(\Throwable $failure): self
    {
        return new self(RunStatus::Error, reason: FailureReason::of($failure));
    }

    /** Keeps an earlier reason. */
    public function failedBy(\Throwable $failure): self
    {
        return new self(
            RunStatus::Error,
            $this->report,
            $this->reason ?? FailureReason::of($failure),
            $this->reindexSeconds,
        );
    }

    /** @return array<string, float> seconds by stage */
    public function stages(): array
    {
        return $this->report->stages + ($this->reindexSeconds === null ? [] : ['reindex' => $this->reindexSeconds]);
    }
}
