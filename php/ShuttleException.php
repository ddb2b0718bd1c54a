<?php

declare(strict_types=1);

namespace Fujin\Shuttle;

/** A reason why a run cannot start or go on, worded for the person who started it. */
final class ShuttleException extends \RuntimeException
{
    public static function wrongOption(string $name, string $value, string $expected): self
    {
        return new self("--{$name}: \"{$value}\" is not {$expected}");
    }

    public static function wrongSetting(string $key, string $expected): self
    {
        return new self("the setting {$key} must be {$expected}");
    }

    public static function missingExtension(): self
    {
        return new self(
            'the PHP extension fujin_shuttle is not loaded; build it with `cargo build --release --features php` '
            . 'and add `extension=/path/to/libfujin_shuttle.so` to php.ini',
        );
    }

    public static function errorFileIsTheSource(string $file): self
    {
        return new self("the error file would overwrite {$file}, which is being imported; choose another");
    }

    public static function requestIsNotUtf8(): self
    {
        return new self('a file name, an option or a database setting is not valid UTF-8');
    }

    public static function cannotWrite(string $file, string $reason): self
    {
        return new self("cannot write {$file}: {$reason}");
    }

    public static function faultyPluginType(string $name, string $fault): self
    {
        return new self("the data type \"{$name}\" {$fault}");
    }

    public static function lockTakenOver(): self
    {
        return new self('the database connection was lost, and another run of this file started meanwhile');
    }
}
