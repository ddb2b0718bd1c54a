<?php

declare(strict_types=1);

namespace Fujin\Shuttle\File;

/** The files that somebody has put below var/fujin-shuttle/. */
final readonly class ServerFiles
{
    private const LISTED = 1000;

    private const SEARCHED = 20_000;

    /** The plugin deletes what is in these. */
    public const OWN_FOLDERS = ['chunks', 'jobs', 'tmp', 'uploads'];

    public function __construct(
        private Storage $storage,
    ) {}

    /** @return array{files: list<array{path: string, size: int, modifiedAt: string}>, truncated: bool} newest first */
    public function list(): array
    {
        $root = $this->storage->folder();
        $own = array_map(static fn(string $name): string => "{$root}/{$name}", self::OWN_FOLDERS);
        $paths = array_values(array_diff(Storage::entries($root), $own));
        $files = [];
        for ($next = 0; $next < min(count($paths), self::SEARCHED); ++$next) {
            $path = $paths[$next];
            if (str_starts_with(basename($path), '.') || !mb_check_encoding($path, encoding: 'UTF-8')) {
                continue;
            }
            // A link to a folder leads out, in a circle, or to files that are listed anyway.
            array_push($paths, ...is_link($path) ? [] : Storage::entries($path));
            $relative = substr($path, strlen($root) + 1);
            $file = $this->storage->describe($relative);
            if ($file !== null) {
                $files[] = ['path' => $relative, 'size' => $file['size'], 'modifiedAt' => $file['modifiedAt']];
            }
        }
        usort($files, static fn(array $one, array $other): int => $other['modifiedAt'] <=> $one['modifiedAt']);

        return [
            'files' => array_slice($files, offset: 0, length: self::LISTED),
            'truncated' => count($files) > self::LISTED || count($paths) > self::SEARCHED,
        ];
    }
}
