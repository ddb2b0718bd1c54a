<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Run;

use Fujin\Shuttle\Engine\Report;
use Fujin\Shuttle\Job\Job;
use Fujin\Shuttle\Job\JobStatus;

final readonly class RunResult
{
    /**
     * @param ?string $reason why the run failed or was refused
     * @param ?float $reindexSeconds null if no hand-over took place
     * @param ?Job $job of a tracked run, as it is afterwards
     */
    public function __construct(
        public RunStatus $status,
        public Report $report = new Report(),
        public ?string $reason = null,
        public ?float $reindexSeconds = null,
        public ?Job $job = null,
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

    /** With a file's name in the place of the path of its copy. */
    public function naming(string $copy, string $name): self
    {
        $reason = $this->reason === null ? null : str_replace($copy, $name, $this->reason);

        return new self(...[...get_object_vars($this), 'reason' => $reason]);
    }

    /** A job that was reaped meanwhile has failed, whatever its worker saw. */
    public function trackedAs(Job $job): self
    {
        $wasReaped = $job->status === JobStatus::Error && $this->reason === null;

        return new self(
            $wasReaped ? RunStatus::Error : $this->status,
            $this->report,
            $this->reason ?? $job->stats['error'] ?? null,
            $this->reindexSeconds,
            $job,
        );
    }

    /** For a failure that a program may want to tell from the others. */
    public function errorCode(): ?string
    {
        return $this->report->limited ? Breach::ERROR_CODE : null;
    }

    /** @return array<string, float> seconds by stage */
    public function stages(): array
    {
        return $this->report->stages + ($this->reindexSeconds === null ? [] : ['reindex' => $this->reindexSeconds]);
    }
}
