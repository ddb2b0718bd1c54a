<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Profile;

use Fujin\Shuttle\Extension\TypeRegistry;
use Fujin\Shuttle\File\Storage;
use Fujin\Shuttle\Schema\Id;

/** Saves a profile from JSON, be it a request's or a file's. Keys that are left out keep their stored value. */
final readonly class Definitions
{
    public function __construct(
        private ProfileStore $profiles,
        private Storage $storage,
        private TypeRegistry $types,
    ) {}

    /** For the API. A new path must be below var/fujin-shuttle/. */
    public function save(Fields $given): Profile
    {
        return $this->store($given, $this->storage->confine(...));
    }

    /** For the console, whose user can name any file anyway. */
    public function saveWithAnyPath(Fields $given): Profile
    {
        return $this->store($given, fn(string $path): string => str_starts_with($path, '/')
            ? $path
            : $this->storage->confine($path));
    }

    /** @param \Closure(string): string $acceptPath */
    private function store(Fields $given, \Closure $acceptPath): Profile
    {
        $id = $given->id('id') ?? Id::next();
        $save = function () use ($id, $given, $acceptPath): Profile {
            $stored = $this->profiles->find($id) ?? new Profile(
                $id,
                $given->text('name') ?? $given->missing('name'),
                $given->text('dataType', 64) ?? $given->missing('dataType'),
            );
            $profile = $this->merged($stored, $given, $acceptPath);
            $this->profiles->save($profile);

            return $profile;
        };

        return $this->profiles->locked($id, $save);
    }

    /** @param \Closure(string): string $acceptPath */
    private function merged(Profile $stored, Fields $given, \Closure $acceptPath): Profile
    {
        $mode = TransferMode::from($given->choice('transferMode', ['import', 'export']) ?? $stored->mode->value);
        // Without the extension nobody knows the types, and profiles can still be prepared.
        $type = extension_loaded('fujin_shuttle')
            ? $given->choice('dataType', $this->types->names())
            : $given->text('dataType', 64);

        return new Profile(
            $stored->id,
            $given->text('name') ?? $stored->name,
            $type ?? $stored->dataType,
            $mode,
            $given->has('options')
                ? (new ProfileOptions($given->nested('options')->values))->checked()
                : $stored->options,
            self::path($stored, $mode, $given, $acceptPath),
            $given->has('columns') ? Columns::from($given->nested('columns')) : $stored->columns,
        );
    }

    /** @param \Closure(string): string $accept */
    private static function path(Profile $stored, TransferMode $mode, Fields $given, \Closure $accept): ?string
    {
        $path = $given->has('filePath') ? $given->text('filePath', 1024) : $stored->filePath;
        if ($path !== null && $path !== $stored->filePath) {
            return $accept($path);
        }

        // Or an export would overwrite the file that the profile used to import.
        return $mode === $stored->mode ? $path : null;
    }
}
