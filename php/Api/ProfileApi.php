<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Api;

use Fujin\Shuttle\File\Storage;
use Fujin\Shuttle\File\Uploads;
use Fujin\Shuttle\Job\Housekeeping;
use Fujin\Shuttle\Job\Jobs;
use Fujin\Shuttle\Job\JobStore;
use Fujin\Shuttle\Profile\Definitions;
use Fujin\Shuttle\Profile\Fields;
use Fujin\Shuttle\Profile\Profile;
use Fujin\Shuttle\Profile\ProfileStore;
use Fujin\Shuttle\Profile\Unattended;

/** The routes that read and edit profiles. */
final readonly class ProfileApi
{
    public function __construct(
        private ProfileStore $profiles,
        private Definitions $definitions,
        private Storage $storage,
        private Uploads $uploads,
        private Jobs $jobs,
        private JobStore $jobStore,
        private JobView $jobView,
        private Housekeeping $housekeeping,
        private Unattended $unattended,
    ) {}

    /** @return array<string, mixed> */
    public function list(): array
    {
        $this->housekeeping->reap();

        return ['profiles' => array_map($this->view(...), $this->profiles->all())];
    }

    /** @return array<string, mixed> */
    public function get(string $id): array
    {
        $this->housekeeping->reap();

        return $this->view($this->profiles->get($id));
    }

    /** @return array{id: string} */
    public function save(Fields $body): array
    {
        return ['id' => $this->definitions->save($body)->id];
    }

    public function delete(string $id): void
    {
        $profile = $this->profiles->get($id);
        $this->jobs->whileIdle($profile->id, fn(): mixed => $this->profiles->delete($profile->id));
        $this->uploads->discardAll($profile->id);
    }

    public function definition(string $id): Download
    {
        $profile = $this->profiles->get($id);

        return Download::text("{$profile->name}-profile.json", $profile->toJson());
    }

    /** @return array<string, mixed> */
    private function view(Profile $profile): array
    {
        $lastJob = $this->jobStore->page($profile->id, status: null, offset: 0, limit: 1)[0] ?? null;

        return [
            'id' => $profile->id,
            'name' => $profile->name,
            'dataType' => $profile->dataType,
            'transferMode' => $profile->mode->value,
            'options' => (object) $profile->options->values,
            'filePath' => $profile->filePath,
            'file' => $this->storage->describe($profile->filePath),
            'columns' => $profile->columns->positioned(),
            'createdAt' => $profile->createdAt,
            'updatedAt' => $profile->updatedAt,
            ...$this->unattended->view($profile->id),
            'lastJob' => $lastJob === null ? null : $this->jobView->of($lastJob),
        ];
    }
}
