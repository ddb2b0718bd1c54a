<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Bench;

final class Lines
{
    public static function count(string $file, string $holding): int
    {
        $count = 0;
        foreach (new \SplFileObject($file) as $line) {
            $count += (int) str_contains($line, $holding);
        }

        return $count;
    }
}
