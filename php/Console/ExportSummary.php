<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Console;

use Fujin\Shuttle\Run\RunOptions;
use Fujin\Shuttle\Run\RunResult;
use Fujin\Shuttle\Run\RunStatus;

final readonly class ExportSummary implements Summary
{
    public function __construct(
        private RunResult $result,
        private string $file,
    ) {}

    #[\Override]
    public function lines(): array
    {
        $rows = $this->result->report->counts->processed;
        $target = $this->file === RunOptions::STANDARD_OUTPUT ? 'standard output' : $this->file;

        return $this->result->status === RunStatus::Finished ? ["{$rows} rows exported to {$target}"] : [];
    }

    #[\Override]
    public function problem(): string
    {
        $left = $this->file === RunOptions::STANDARD_OUTPUT
            ? 'the output is incomplete'
            : "{$this->file} was not written";

        return $this->result->status === RunStatus::Stopped
            ? JobSummary::stop($this->result) . ": {$left}"
            : "error: {$this->result->reason}";
    }
}
