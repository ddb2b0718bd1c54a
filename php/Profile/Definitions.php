<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Profile;

use Fujin\Shuttle\Extension\TypeRegistry;
use Fujin\Shuttle\File\Roots;
use Fujin\Shuttle\File\Storage;
use Fujin\Shuttle\Refusal;
use Fujin\Shuttle\Schema\Id;

/** Saves a profile from JSON, be it a request's or a file's. Keys that are left out keep their stored value. */
final readonly class Definitions
{
    private const KEYS = ['id', 'name', 'dataType', 'transferMode', 'filePath', 'options', 'columns'];

    /** The API shows them with a profile, so a client may send them back. */
    private const READ_ONLY_KEYS = [
        'file',
        'lastJob',
        'createdAt',
        'updatedAt',
        'nextRunAt',
        'schedulerIsLate',
        'isOverdue',
    ];

    public function __construct(
        private ProfileStore $profiles,
        private Storage $storage,
        private TypeRegistry $types,
        private FilePaths $paths,
        private Roots $roots,
        private Unattended $unattended,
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

    /** What save() would store. */
    public function draft(Profile $stored, Fields $given): Profile
    {
        return $this->merged($stored, $given, $this->storage->confine(...));
    }

    /** @param \Closure(string): string $acceptPath */
    private function store(Fields $given, \Closure $acceptPath): Profile
    {
        Refusal::unlessKeysAreKnown(array_diff(array_keys($given->values), self::READ_ONLY_KEYS), self::KEYS);
        $id = $given->id('id') ?? Id::next();
        $save = function () use ($id, $given, $acceptPath): Profile {
            $stored = $this->profiles->find($id) ?? new Profile(
                $id,
                $given->text('name') ?? $given->missing('name'),
                $given->text('dataType', 64) ?? $given->missing('dataType'),
            );
            $profile = $this->merged($stored, $given, $acceptPath);
            $place = $profile->place();
            if ($place !== null) {
                $this->roots->confine($place);
            }
            $this->profiles->save($profile);
            $this->unattended->follow($profile);
            $this->paths->release($stored, $profile);

            return $profile;
        };

        return $this->profiles->locked($id, $save);
    }

    /** @param \Closure(string): string $acceptPath */
    private function merged(Profile $stored, Fields $given, \Closure $acceptPath): Profile
    {
        $name = $given->text('name') ?? $stored->name;
        $mode = TransferMode::from($given->choice('transferMode', ['import', 'export']) ?? $stored->mode->value);
        // Without the extension nobody knows the types, and profiles can still be prepared.
        $type = extension_loaded('fujin_shuttle')
            ? $given->choice('dataType', $this->types->names())
            : $given->text('dataType', 64);

        return new Profile(
            $stored->id,
            trim($name) === '' ? throw Refusal::invalid('name', 'more than spaces') : $name,
            $type ?? $stored->dataType,
            $mode,
            $given->has('options')
                ? (new ProfileOptions($given->nested('options')->values))->checked()
                : $stored->options,
            FilePaths::after($stored, $mode, $given, $acceptPath),
            $given->has('columns') ? Columns::from($given->nested('columns')) : $stored->columns,
        );
    }
}
