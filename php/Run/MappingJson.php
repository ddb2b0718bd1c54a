<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Run;

use Fujin\Shuttle\Refusal;
use Fujin\Shuttle\Schema\StoredRow;
use Fujin\Shuttle\ShuttleException;

/** The engine's option `mapping`, which is JSON text. The engine checks what it says. */
final class MappingJson
{
    private const MAX_BYTES = 4 << 20;

    public static function ofFile(?string $file): ?string
    {
        if ($file === null) {
            return null;
        }
        $json = is_file($file) && is_readable($file)
            ? (string) file_get_contents($file, length: self::MAX_BYTES + 1)
            : throw ShuttleException::wrongOption('mapping', $file, 'a file that can be read');

        return strlen($json) <= self::MAX_BYTES && mb_check_encoding($json, encoding: 'UTF-8')
            ? $json
            : throw ShuttleException::wrongOption('mapping', $file, 'a UTF-8 file of at most 4 MB');
    }

    /** @param array<array-key, mixed> $mapping decoded from a profile, where PHP has made `{}` a list */
    public static function ofOption(array $mapping): ?string
    {
        if ($mapping === []) {
            return null;
        }
        $json = StoredRow::json((object) array_filter($mapping, static fn(mixed $value): bool => $value !== []));

        return strlen($json) <= self::MAX_BYTES ? $json : throw Refusal::invalid('options.mapping', 'at most 4 MB');
    }
}
