<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Media;

use Fujin\Shuttle\ShuttleException;
use Symfony\Component\Filesystem\Filesystem;

/**
 * A run's folder for loaded files, and its list of what a kill could leave behind. The list's lock ends with the
 * process, so whoever gets it may clean up.
 */
final readonly class Journal
{
    private const LINES_A_CHUNK = 1000;

    private function __construct(
        public string $folder,
        private \SplFileObject $list,
    ) {}

    public static function begin(string $parent): self
    {
        // Hidden until it is locked.
        $name = bin2hex(random_bytes(8));
        $files = new Filesystem();
        $files->mkdir("{$parent}/.{$name}");
        $list = new \SplFileObject("{$parent}/.{$name}/journal", mode: 'a+');
        $list->flock(LOCK_EX);
        $files->rename("{$parent}/.{$name}", "{$parent}/{$name}");

        return new self("{$parent}/{$name}", $list);
    }

    /** @return ?self null if its run is alive, or is another user's */
    public static function abandoned(string $folder): ?self
    {
        if (str_starts_with(basename($folder), '.') || !is_writable("{$folder}/journal")) {
            return null;
        }
        $list = new \SplFileObject("{$folder}/journal", mode: 'a+');

        return $list->flock(LOCK_EX | LOCK_NB) ? new self($folder, $list) : null;
    }

    /** @param array<string, string> $paths by media id; an empty one stands for the media itself */
    public function note(array $paths): void
    {
        $lines = '';
        foreach ($paths as $id => $path) {
            $lines .= "{$id} " . rawurlencode($path) . "\n";
        }
        // A file that is not listed would be left behind for good.
        if ($lines !== '' && $this->list->fwrite($lines) !== strlen($lines)) {
            throw ShuttleException::cannotWrite($this->list->getPathname(), 'the disk may be full');
        }
    }

    /** @return \Generator<int, list<array{id: string, path: string}>> */
    public function chunks(): \Generator
    {
        $chunk = [];
        foreach ($this->list as $line) {
            $match = [];
            if (is_string($line) && preg_match('/^(\w{32}) (\S*)\n/', $line, $match) === 1) {
                $chunk[] = ['id' => $match[1], 'path' => rawurldecode($match[2])];
            }
            if (count($chunk) === self::LINES_A_CHUNK) {
                yield $chunk;
                $chunk = [];
            }
        }
        yield from $chunk === [] ? [] : [$chunk];
    }

    public function remove(): void
    {
        (new Filesystem())->remove($this->folder);
    }
}
