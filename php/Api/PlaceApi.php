<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Api;

use Fujin\Shuttle\File\Storage;
use Fujin\Shuttle\Job\TimeLimit;
use Fujin\Shuttle\Native\FileException;
use Fujin\Shuttle\Profile\Fields;
use Fujin\Shuttle\Profile\Profile;
use Fujin\Shuttle\Profile\ProfileStore;
use Fujin\Shuttle\Profile\TransferMode;
use Fujin\Shuttle\Refusal;
use Fujin\Shuttle\Remote\Courier;
use Fujin\Shuttle\Remote\Place;
use Fujin\Shuttle\Remote\TakenFiles;
use Fujin\Shuttle\Run\Unobserved;
use Fujin\Shuttle\Schema\Id;
use Fujin\Shuttle\ShuttleException;

/**
 * The routes that look at a source or a target. None imports or archives.
 *
 * @psalm-type Test = array{error: ?string, fingerprint: ?string, files: list<array{name: string, size: ?int, modifiedAt: ?string, state: string}>, total: int}
 */
final readonly class PlaceApi
{
    private const LISTED = 100;

    /** Somebody waits for the answer. */
    private const TIMEOUT = 10;

    public function __construct(
        private ProfileStore $profiles,
        private Courier $courier,
        private TakenFiles $taken,
        private FileApi $files,
        private Storage $storage,
    ) {}

    /**
     * @param Fields $body a profile's `id`, or its unsaved `transferMode` and `options`, or both
     * @return Test
     */
    public function test(Fields $body): array
    {
        Refusal::unlessExtensionIsLoaded();
        $id = $body->id('id');
        $stored = $id === null ? new Profile('', name: '', dataType: '') : $this->profiles->get($id);
        $mode = TransferMode::from($body->choice('transferMode', ['import', 'export']) ?? $stored->mode->value);
        $options = $body->has('options') ? $body->nested('options')->values : $stored->options->values;
        $place = self::placeIn($options, $mode);
        $place = $place->with(['timeout' => min(self::TIMEOUT, $place->values['timeout'] ?? self::TIMEOUT)]);
        try {
            $seen = $mode === TransferMode::Import
                ? $this->courier->list($place, $this->taken->of($stored->id))
                : $this->courier->probe($place->now());
        } catch (ShuttleException $failure) {
            $seen = ['error' => $failure->getMessage()];
        }
        $files = $seen['files'] ?? [];
        $taken = array_filter($files, static fn(array $file): bool => $file['state'] === 'taken');
        $shown = array_slice(
            [...array_diff_key($files, $taken), ...array_reverse($taken)],
            offset: 0,
            length: self::LISTED,
        );

        return [
            'error' => $seen['error'] ?? null,
            'fingerprint' => $seen['fingerprint'] ?? null,
            'files' => array_map(static fn(array $file): array => [
                'name' => $file['name'],
                'size' => $file['size'],
                'modifiedAt' => $file['modifiedAt'],
                'state' => $file['state'],
            ], $shown),
            'total' => count($files),
        ];
    }

    /** @return array<string, mixed> as for an upload, which the source's oldest file becomes */
    public function sample(string $id): array
    {
        Refusal::unlessExtensionIsLoaded();
        TimeLimit::liftPhpsOwn();
        $source = self::placeIn($this->profiles->get($id)->options->values, TransferMode::Import);
        $file = "{$this->storage->folder('tmp')}/sample-" . Id::next();
        try {
            $found = $this->courier->fetch(
                $source->with(['stableSeconds' => 0, 'waitSeconds' => 0]),
                [],
                $file,
                new Unobserved(),
            );

            return $this->files->upload($id, $found['file']['name'] ?? throw Refusal::noFile($source->label()), $file);
        } catch (FileException $failure) {
            throw new ShuttleException($failure->getMessage());
        } finally {
            $this->storage->files->remove($file);
        }
    }

    /** The next run then imports the file again. */
    public function forget(string $id, Fields $body): void
    {
        $name = $body->text('name', 2000) ?? $body->missing('name');
        if (!$this->taken->forget($this->profiles->get($id)->id, $name)) {
            throw Refusal::notFound('imported file', $name);
        }
    }

    /** @param array<array-key, mixed> $options */
    private static function placeIn(array $options, TransferMode $mode): Place
    {
        return Place::of($options, $mode) ?? throw Refusal::invalid('options.' . Place::OPTIONS[$mode->value], 'given');
    }
}
