<?php

declare(strict_types=1);

namespace Fujin\Shuttle\File;

use Fujin\Shuttle\ShuttleException;

/** Each upload gets a folder of its own, so that it keeps its name and never replaces a file that is being read. */
final readonly class Uploads
{
    private const FOLDER = 'uploads';

    public function __construct(
        private Storage $storage,
    ) {}

    public static function holds(?string $path): bool
    {
        return preg_match('~^' . self::FOLDER . '/[0-9a-f]{32}/[0-9a-f]{8}/[^/]+$~D', (string) $path) === 1;
    }

    /**
     * @param list<string> $parts files whose contents follow one another
     * @return string relative to the storage
     */
    public function add(string $profileId, string $clientName, array $parts): string
    {
        $folder = self::FOLDER . "/{$profileId}/" . bin2hex(random_bytes(4));
        $name = self::safeName($clientName);
        try {
            self::concatenate($parts, "{$this->storage->folder($folder)}/{$name}");
        } catch (\Throwable $failure) {
            $this->discard($profileId, "{$folder}/{$name}");

            throw $failure;
        }

        return "{$folder}/{$name}";
    }

    /** Deletes a file if it was uploaded for this profile. */
    public function discard(string $profileId, ?string $path): void
    {
        if ($path !== null && self::holds($path) && str_starts_with($path, self::FOLDER . "/{$profileId}/")) {
            $this->storage->files->remove("{$this->storage->folder()}/" . dirname($path));
        }
    }

    public function discardAll(string $profileId): void
    {
        $this->storage->files->remove("{$this->storage->folder(self::FOLDER)}/{$profileId}");
    }

    /**
     * Copies rather than moves: PHP's temporary files are readable only by the web server, and a worker must read this one.
     *
     * @param list<string> $parts
     */
    public static function concatenate(array $parts, string $target): void
    {
        foreach ($parts as $part) {
            $source = fopen($part, mode: 'rb');
            if ($source === false || file_put_contents($target, $source, FILE_APPEND) !== filesize($part)) {
                throw ShuttleException::cannotWrite($target, 'the disk may be full');
            }
        }
    }

    private static function safeName(string $clientName): string
    {
        $last = (string) preg_replace(
            '~^.*[/\\\\]~s',
            replacement: '',
            subject: mb_scrub($clientName, encoding: 'UTF-8'),
        );
        $plain = (string) preg_replace('/[^\p{L}\p{N} ._()-]+/u', replacement: '_', subject: $last);
        $name = trim(mb_strcut($plain, start: 0, length: 200, encoding: 'UTF-8'), characters: '. ');

        return $name === '' ? 'upload.csv' : $name;
    }
}
