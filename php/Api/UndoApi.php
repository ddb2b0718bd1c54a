<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Api;

use Fujin\Shuttle\Job\JobRunner;
use Fujin\Shuttle\Job\Jobs;
use Fujin\Shuttle\Job\JobSettings;
use Fujin\Shuttle\Job\JobStore;
use Fujin\Shuttle\Job\Starter;
use Fujin\Shuttle\Job\TimeLimit;
use Fujin\Shuttle\Job\Undos;

final readonly class UndoApi
{
    public function __construct(
        private Undos $undos,
        private Jobs $jobs,
        private JobStore $store,
        private JobRunner $runner,
        private JobSettings $settings,
    ) {}

    /** @return array{jobId: string, mode: string} */
    public function undo(string $id, Starter $starter): array
    {
        $jobId = $this->undos->create($id, $starter)->id;
        $this->store->get($id)->counts()->written() > $this->settings->syncRowThreshold()
            ? $this->jobs->enqueue($jobId)
            : $this->runner->run($jobId, TimeLimit::INLINE_SECONDS);

        return ['jobId' => $jobId, 'mode' => $this->store->get($jobId)->status->isActive() ? 'queued' : 'sync'];
    }
}
