<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Support\Derived;

use PHPUnit\Framework\Assert;

trait ComparesStates
{
    /**
     * Shows only the first entries that differ, since a diff of whole states takes minutes.
     *
     * @param array<array-key, mixed> $expected
     * @param array<array-key, mixed> $actual
     */
    private static function assertSameState(array $expected, array $actual, string $message): void
    {
        $differs = static fn(int|string $key): bool => ($expected[$key] ?? null) !== ($actual[$key] ?? null);
        $keys = array_flip(array_slice(array_filter(array_keys($expected + $actual), $differs), offset: 0, length: 4));

        Assert::assertSame(array_intersect_key($expected, $keys), array_intersect_key($actual, $keys), $message);
    }
}
