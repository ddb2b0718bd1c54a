<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Profile;

use Fujin\Shuttle\File\Uploads;
use Fujin\Shuttle\Job\JobStore;

/** What saving a definition does to a profile's file. */
final readonly class FilePaths
{
    public function __construct(
        private Uploads $uploads,
        private JobStore $jobs,
    ) {}

    /** @param \Closure(string): string $accept */
    public static function after(Profile $stored, TransferMode $mode, Fields $given, \Closure $accept): ?string
    {
        $path = $given->has('filePath') ? $given->text('filePath', 1024) : $stored->filePath;
        if ($path !== null && $path !== $stored->filePath) {
            return $accept($path);
        }

        // Or an export would overwrite the file that the profile used to import.
        return $mode === $stored->mode ? $path : null;
    }

    /** Deletes an upload that the profile has let go of, unless a job still reads it. */
    public function release(Profile $before, Profile $after): void
    {
        if ($after->filePath !== $before->filePath && $this->jobs->activeOf($before->id) === null) {
            $this->uploads->discard($before->id, $before->filePath);
        }
    }
}
