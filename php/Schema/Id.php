<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Schema;

/** Hex ids that ascend, so that they order the rows of one millisecond. */
final class Id
{
    private static int $lastMicroseconds = 0;

    public static function next(): string
    {
        self::$lastMicroseconds = max(self::$lastMicroseconds + 1, (int) (microtime(true) * 1_000_000));

        return sprintf('%014x%s', self::$lastMicroseconds, bin2hex(random_bytes(9)));
    }

    public static function isValid(string $id): bool
    {
        return preg_match('/^[0-9a-f]{32}$/Di', $id) === 1;
    }
}
