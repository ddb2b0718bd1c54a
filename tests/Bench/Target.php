<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Bench;

/** Prints whether a figure meets its target. */
final class Target
{
    public static function atLeast(float $limit, float $figure, string $what): void
    {
        self::print($what, $figure, "at least {$limit}", $figure >= $limit ? 'met' : 'MISSED');
    }

    public static function atMost(float $limit, float $figure, string $what): void
    {
        self::print($what, $figure, "at most {$limit}", $figure <= $limit ? 'met' : 'MISSED');
    }

    private static function print(string $what, float $figure, string $target, string $verdict): void
    {
        printf("%-48s %8s  %-13s %s\n", $what, round($figure, precision: 2), $target, $verdict);
    }
}
