<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Support;

final class Wait
{
    /** The limit only keeps a broken run from hanging the suite. */
    public const LIMIT_SECONDS = 60;

    /** @param \Closure(): bool $condition */
    public static function until(string $what, \Closure $condition): void
    {
        $deadline = time() + self::LIMIT_SECONDS;
        while (!$condition()) {
            if (time() > $deadline) {
                throw new \RuntimeException("Gave up waiting until {$what}");
            }
            usleep(5_000);
        }
    }
}
