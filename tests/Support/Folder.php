<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Support;

/** A temporary folder that is deleted with this object. */
final readonly class Folder
{
    private string $path;

    public function __construct()
    {
        $this->path = sys_get_temp_dir() . '/fujin-test-' . bin2hex(random_bytes(4));
        mkdir($this->path, permissions: 0o700);
    }

    public function __destruct()
    {
        array_map(unlink(...), array_map($this->path(...), $this->names()));
        rmdir($this->path);
    }

    public function path(string $name): string
    {
        return "{$this->path}/{$name}";
    }

    /** @return list<string> of its files, hidden ones too */
    public function names(): array
    {
        return array_values(array_diff(scandir($this->path), ['.', '..']));
    }

    /** Replaces a file in one step, since a run may be reading it. Returns its path. */
    public function write(string $name, string $content): string
    {
        file_put_contents($this->path('unfinished'), $content);
        rename($this->path('unfinished'), $this->path($name));

        return $this->path($name);
    }
}
