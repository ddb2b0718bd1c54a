<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Api;

use Fujin\Shuttle\Job\Housekeeping;
use Fujin\Shuttle\Job\JobLog;
use Fujin\Shuttle\Job\Jobs;
use Fujin\Shuttle\Job\JobStatus;
use Fujin\Shuttle\Job\JobStore;
use Fujin\Shuttle\Profile\Fields;
use Fujin\Shuttle\Refusal;
use Fujin\Shuttle\Run\FileOptions;

/** The routes below /job. docs/api.md describes each answer. */
final readonly class JobApi
{
    private const LOG_IN_STATUS = 100;

    public function __construct(
        private JobStore $store,
        private Jobs $jobs,
        private JobLog $log,
        private JobView $view,
        private Housekeeping $housekeeping,
    ) {}

    /** @return array<string, mixed> */
    public function list(Fields $query): array
    {
        $this->housekeeping->reap();
        $page = new Page($query, usual: 25, most: 100);
        $profileId = $query->id('profileId');
        $status = $query->choice('status', array_map(
            static fn(JobStatus $it): string => $it->value,
            JobStatus::cases(),
        ));

        return [
            'jobs' => array_map(
                $this->view->of(...),
                $this->store->page($profileId, $status, $page->offset, $page->limit),
            ),
            'total' => $this->store->count($profileId, $status),
        ];
    }

    /** @return array<string, mixed> */
    public function status(string $id): array
    {
        $this->housekeeping->reap();
        $job = $this->store->get($id);

        return [
            ...$this->view->of($job),
            'changes' => $job->stats['changes'] ?? null,
            'log' => $this->log->latest($id, self::LOG_IN_STATUS),
        ];
    }

    /** @return array<string, mixed> */
    public function log(string $id, Fields $query): array
    {
        $job = $this->store->get($id);
        $page = new Page($query, usual: 50, most: 500);
        $level = $query->choice('level', JobLog::LEVELS);

        return [
            ...$this->log->page($job->id, $level, (string) $query->text('search'), $page->offset, $page->limit),
            'levels' => $this->log->levels($job->id),
        ];
    }

    /** @return array<string, mixed> */
    public function stop(string $id): array
    {
        return $this->view->of($this->jobs->stop($id));
    }

    public function errorFile(string $id): Download
    {
        $job = $this->store->get($id);
        $source = pathinfo($job->plan?->stored['file'] ?? '', PATHINFO_FILENAME);

        return Download::file(
            "{$source}-errors.csv",
            $this->view->files->errorFile($job) ?? throw Refusal::notFound('error file of the job', $id),
        );
    }

    public function changesFile(string $id): Download
    {
        $job = $this->store->get($id);
        $file = $this->view->files->changesFile($job) ?? throw Refusal::notFound('list of changes of the job', $id);
        $source = pathinfo($job->plan?->stored['file'] ?? '', PATHINFO_FILENAME);

        return Download::file("{$source}-changes." . pathinfo($file, PATHINFO_EXTENSION), $file);
    }

    public function exportFile(string $id): Download
    {
        $job = $this->store->get($id);
        $file = $this->view->files->exportFile($job) ?? throw Refusal::notFound('export of the job', $id);
        $format = $job->plan?->stored['overrides']['exportFormat'] ?? FileOptions::exportFormatOf($file);

        return Download::file("{$job->row->text('profile_name')}-export.{$format}", $file);
    }
}
