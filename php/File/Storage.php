<?php

declare(strict_types=1);

namespace Fujin\Shuttle\File;

use Fujin\Shuttle\Engine\Workplace;
use Fujin\Shuttle\Refusal;
use Symfony\Component\Filesystem\Filesystem;

/** var/fujin-shuttle/, and the rule that a path from the API stays below it. The folder itself may be a symlink. */
final readonly class Storage
{
    public Filesystem $files;

    public function __construct(
        private Workplace $workplace,
    ) {
        $this->files = new Filesystem();
    }

    /** The real path of the folder, or of one of the plugin's own folders in it. Creates it. */
    public function folder(string $name = ''): string
    {
        $folder = $this->workplace->varPath($name);
        $this->files->mkdir($folder);

        return (string) realpath($folder);
    }

    /** @return string the path relative to the folder; the file need not exist */
    public function confine(string $path): string
    {
        $root = $this->folder();
        $prefixes = ["{$root}/", $this->workplace->varPath(''), 'var/fujin-shuttle/'];
        $quoted = array_map(static fn(string $prefix): string => preg_quote($prefix, delimiter: '~'), $prefixes);
        $relative = (string) preg_replace('~^(?:' . implode('|', $quoted) . ')~', replacement: '', subject: $path);
        $isPlain = array_intersect(explode('/', $relative), ['', '.', '..']) === [] && !str_contains($relative, "\0");

        return $isPlain && $this->contains("{$root}/{$relative}") ? $relative : throw Refusal::path($path);
    }

    /** Where a profile's file is. A relative path is checked each time, since a link may have changed. */
    public function locate(string $stored): string
    {
        return str_starts_with($stored, '/') ? $stored : "{$this->folder()}/{$this->confine($stored)}";
    }

    public function existing(?string $stored): string
    {
        $file = $this->locate($stored ?? throw Refusal::noFile(null));

        return is_file($file) ? $file : throw Refusal::noFile($stored);
    }

    public function contains(string $path): bool
    {
        return self::isBelow($path, $this->folder());
    }

    /** Whether an absolute path ends up in a real one, with its links followed as far as it exists. */
    public static function isBelow(string $path, string $root): bool
    {
        // PHP remembers where a link pointed, even from one request to the next.
        clearstatcache(clear_realpath_cache: true);
        $existing = $path;
        while (!file_exists($existing) && !is_link($existing) && $existing !== dirname($existing)) {
            $existing = dirname($existing);
        }
        $real = realpath($existing);

        return $real !== false && str_starts_with("{$real}/", rtrim($root, characters: '/') . '/');
    }

    /** @return ?array{name: string, size: int, modifiedAt: string} null if a profile's file is missing or out of bounds */
    public function describe(?string $stored): ?array
    {
        try {
            $file = $this->existing($stored);
        } catch (Refusal) {
            return null;
        }

        return [
            'name' => basename($file),
            'size' => (int) filesize($file),
            'modifiedAt' => gmdate(DATE_ATOM, (int) filemtime($file)),
        ];
    }

    /** @return list<string> the paths of what a folder holds */
    public static function entries(string $folder): array
    {
        $names = is_dir($folder) && is_readable($folder) ? scandir($folder) : false;
        $own = array_diff($names === false ? [] : $names, ['.', '..']);

        return array_map(static fn(string $name): string => "{$folder}/{$name}", array_values($own));
    }
}
