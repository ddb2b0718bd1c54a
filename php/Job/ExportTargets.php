<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Job;

use Fujin\Shuttle\File\Roots;
use Fujin\Shuttle\File\Storage;
use Fujin\Shuttle\Profile\Profile;
use Fujin\Shuttle\Profile\ProfileStore;
use Fujin\Shuttle\Profile\TransferMode;
use Fujin\Shuttle\Refusal;
use Symfony\Component\Filesystem\Path;

/** Where an export job writes: to its profile's path, or else to a file of its own, which a target then gets. Never over a feed. */
final readonly class ExportTargets
{
    public function __construct(
        private ProfileStore $profiles,
        private Storage $storage,
        private Housekeeping $housekeeping,
        private Roots $roots,
    ) {}

    public function of(Profile $profile, string $jobId): string
    {
        $target = $profile->place();
        if ($target?->isLocal() === true) {
            $this->refuseFeed($this->roots->confine($target)->url(), 'options.target.url');
        }
        if ($target !== null || $profile->filePath === null) {
            return $this->housekeeping->fileOf($jobId, 'export', $profile->exportFormat());
        }
        $file = $this->storage->locate($profile->filePath);
        $this->refuseFeed($file, 'filePath');
        $this->storage->files->mkdir(dirname($file));

        return $file;
    }

    private function refuseFeed(string $file, string $field): void
    {
        foreach ($this->profiles->all() as $other) {
            if ($this->imports($other, $file)) {
                throw Refusal::invalid($field, "another file than the one that the profile \"{$other->name}\" imports");
            }
        }
    }

    /** The feed may not have arrived yet. */
    private function imports(Profile $profile, string $file): bool
    {
        if ($profile->mode !== TransferMode::Import || $profile->filePath === null) {
            return false;
        }
        $feed = Path::makeAbsolute($profile->filePath, $this->storage->folder());

        return is_file($file) ? realpath($feed) === realpath($file) : $feed === $file;
    }
}
