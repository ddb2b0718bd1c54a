<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Api;

use Fujin\Shuttle\Command\SafetyOptions;
use Fujin\Shuttle\File\Storage;
use Fujin\Shuttle\Job\Cursor;
use Fujin\Shuttle\Job\JobRunner;
use Fujin\Shuttle\Job\Jobs;
use Fujin\Shuttle\Job\Starter;
use Fujin\Shuttle\Job\TimeLimit;
use Fujin\Shuttle\Profile\Fields;
use Fujin\Shuttle\Profile\Previews;
use Fujin\Shuttle\Profile\ProfileStore;
use Fujin\Shuttle\ProfileFacade;
use Fujin\Shuttle\Refusal;
use Fujin\Shuttle\Run\RunStatus;
use Fujin\Shuttle\Schema\Id;
use Fujin\Shuttle\ShuttleException;

/** The routes that run a profile. */
final readonly class RunApi
{
    public function __construct(
        private ProfileStore $profiles,
        private Previews $previews,
        private Jobs $jobs,
        private JobRunner $runner,
        private ProfileFacade $facade,
        private Storage $storage,
    ) {}

    /** @return array{jobId: string, mode: string} */
    public function run(string $id, Fields $body, Starter $starter): array
    {
        $profile = $this->profiles->get($id);
        Refusal::unlessKeysAreKnown(array_keys($body->values), ['dryRun', 'force', 'confirmed']);
        $dryRun = $body->flag('dryRun') ?? false;
        $starter = $starter->with(SafetyOptions::ofRequest($body));
        if (!$this->previews->runsInline($profile)) {
            $jobId = $this->jobs->create($profile, $dryRun, $starter);
            $this->jobs->enqueue($jobId);

            return ['jobId' => $jobId, 'mode' => 'queued'];
        }
        $jobId = $this->jobs->create($profile, $dryRun, $starter, Cursor::wholeFile());
        // Few rows can owe Shopware much, as when a category moves. The runner then queues the rest.
        $goesOn = $this->runner->run($jobId, TimeLimit::INLINE_SECONDS)?->job?->status->isActive();

        return ['jobId' => $jobId, 'mode' => $goesOn === true ? 'queued' : 'sync'];
    }

    public function export(string $id): Download
    {
        $profile = $this->profiles->get($id);
        Refusal::unlessExtensionIsLoaded();
        TimeLimit::liftPhpsOwn();
        $file = "{$this->storage->folder('tmp')}/export-" . Id::next() . ".{$profile->exportFormat()}";
        $result = $this->facade->run($profile->exportTo($file));
        if ($result->status !== RunStatus::Finished) {
            $this->storage->files->remove($file);

            throw new ShuttleException((string) $result->reason);
        }

        return Download::temporary("{$profile->name}-export.{$profile->exportFormat()}", $file);
    }
}
