<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Support;

final class Project
{
    public static function path(string $relative): string
    {
        return dirname(__DIR__, levels: 2) . '/' . $relative;
    }

    /** Where bin/console builds the extension. */
    public static function extension(): string
    {
        $target = getenv('CARGO_TARGET_DIR');

        return ($target === false ? self::path('target') : $target) . '/release/libfujin_shuttle.so';
    }

    public static function read(string $file): string
    {
        $content = file_get_contents($file);

        return $content === false ? throw new \RuntimeException("Cannot read {$file}") : $content;
    }
}
