<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Api;

use Fujin\Shuttle\File\Chunks;
use Fujin\Shuttle\File\ServerFiles;
use Fujin\Shuttle\File\Storage;
use Fujin\Shuttle\File\Uploads;
use Fujin\Shuttle\Job\Jobs;
use Fujin\Shuttle\Profile\Definitions;
use Fujin\Shuttle\Profile\Fields;
use Fujin\Shuttle\Profile\Previews;
use Fujin\Shuttle\Profile\Profile;
use Fujin\Shuttle\Profile\ProfileStore;
use Fujin\Shuttle\Profile\TransferMode;
use Fujin\Shuttle\Refusal;

/** The routes that give a profile its file. */
final readonly class FileApi
{
    public function __construct(
        private ProfileStore $profiles,
        private Definitions $definitions,
        private Previews $previews,
        private Storage $storage,
        private Uploads $uploads,
        private Chunks $chunks,
        private ServerFiles $serverFiles,
        private Jobs $jobs,
    ) {}

    /** @return array<string, mixed> */
    public function upload(string $id, string $clientName, string $file): array
    {
        $this->attachUpload($this->importProfile($id), $clientName, [$file]);

        return $this->attached($id);
    }

    /** @return array<string, mixed> */
    public function uploadChunk(string $id, Fields $body, string $chunk): array
    {
        $profile = $this->importProfile($id);
        $name = (string) $body->text('fileName');
        $state = $this->chunks->add($profile->id, $body, $chunk, fn(array $parts): mixed => $this->attachUpload(
            $profile,
            $name,
            $parts,
        ));

        return $state['complete'] ? [...$state, ...$this->attached($id)] : $state;
    }

    /** @return array<string, mixed> */
    public function serverFiles(): array
    {
        return $this->serverFiles->list();
    }

    /** @return array<string, mixed> */
    public function useServerFile(string $id, Fields $body): array
    {
        $path = $this->storage->confine($body->text('path', 1024) ?? $body->missing('path'));
        $this->attach($this->importProfile($id), $path);

        return $this->attached($id);
    }

    /** @return array<string, mixed> as if the changes were saved */
    public function preview(string $id, Fields $changes = new Fields([])): array
    {
        return $this->previews->of($this->definitions->draft($this->profiles->get($id), $changes));
    }

    private function importProfile(string $id): Profile
    {
        $profile = $this->profiles->get($id);
        Refusal::unlessExtensionIsLoaded();

        return $profile->mode === TransferMode::Import
            ? $profile
            : throw Refusal::invalid('transferMode', 'import for a profile that takes a file');
    }

    /** @param list<string> $parts */
    private function attachUpload(Profile $profile, string $clientName, array $parts): void
    {
        $path = $this->uploads->add($profile->id, $clientName, $parts);
        try {
            $this->attach($profile, $path);
        } catch (\Throwable $failure) {
            $this->uploads->discard($profile->id, $path);

            throw $failure;
        }
    }

    /** Reads the file first, so that an unreadable one does not replace the old. */
    private function attach(Profile $profile, string $path): void
    {
        $headers = array_column(
            $this->previews->ofFile($profile->withFile($path, $profile->columns))['columns'],
            'header',
        );
        $this->jobs->whileIdle($profile->id, function (Profile $current) use ($path, $headers): void {
            $this->profiles->save($current->withFile($path, $current->columns->forHeaders($headers)));
            if ($current->filePath !== $path) {
                $this->uploads->discard($current->id, $current->filePath);
            }
        });
    }

    /** @return array<string, mixed> */
    private function attached(string $id): array
    {
        $profile = $this->profiles->get($id);

        return [
            'filePath' => $profile->filePath,
            'file' => $this->storage->describe($profile->filePath),
            'columns' => $profile->columns->positioned(),
            'preview' => $this->previews->of($profile),
        ];
    }
}
