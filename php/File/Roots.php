<?php

declare(strict_types=1);

namespace Fujin\Shuttle\File;

use Fujin\Shuttle\Engine\Workplace;
use Fujin\Shuttle\Refusal;
use Fujin\Shuttle\Remote\Place;
use Fujin\Shuttle\ShuttleException;
use Symfony\Component\Filesystem\Path;

/** Where local sources and targets may be: below var/fujin-shuttle/, and below the folders that a config file adds. */
final readonly class Roots
{
    public const FILE = 'config/fujin-shuttle.json';

    public function __construct(
        private Storage $storage,
        private Workplace $workplace,
    ) {}

    /** With absolute paths, if it is local. Call it for each use, since a link may have changed. */
    public function confine(Place $place): Place
    {
        if (!$place->isLocal()) {
            return $place;
        }
        $path = (string) preg_replace('~^var/fujin-shuttle/~', replacement: '', subject: $place->url());
        $folder = $this->folder(dirname($path), $this->storage->folder());
        $archive = $place->archive();

        return $place->with([
            'url' => "{$folder}/" . basename($path),
            ...($archive === null ? [] : ['archive' => $this->folder($archive, $folder)]),
        ]);
    }

    private function folder(string $path, string $base): string
    {
        $folder = Path::makeAbsolute($path, $base);
        $isIn = static fn(string $root): bool => Storage::isBelow($folder, $root);
        $own = array_map($this->storage->folder(...), ServerFiles::OWN_FOLDERS);
        if (array_filter($own, $isIn) !== []) {
            throw Refusal::invalid(
                'url',
                'outside the plugin\'s own folders, which are ' . implode(', ', ServerFiles::OWN_FOLDERS),
            );
        }

        return $isIn($this->storage->folder()) || array_filter($this->configured(), $isIn) !== []
            ? $folder
            : throw Refusal::path($path, ' or a folder of ' . self::FILE);
    }

    /** @return list<string> the real paths of those that exist */
    private function configured(): array
    {
        $file = "{$this->workplace->shop->projectDirectory()}/" . self::FILE;
        /** @var array{roots?: list<mixed>|scalar}|null $config */
        $config = is_file($file) ? json_decode((string) file_get_contents($file), associative: true) : ['roots' => []];
        $roots = $config['roots'] ?? null;
        $isAbsolute = static fn(mixed $root): bool => is_string($root) && str_starts_with($root, '/');
        if (!is_array($roots) || array_filter($roots, $isAbsolute) !== $roots) {
            throw new ShuttleException(self::FILE . ' must hold absolute paths, as in {"roots": ["/mnt/erp"]}');
        }

        /** @var list<string> $roots */
        return array_values(array_filter(array_map(realpath(...), $roots), is_string(...)));
    }
}
