<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Bench;

/** What one command cost. CPU time and memory are the command's own, without the database's. */
final readonly class Measurement
{
    public function __construct(
        public float $seconds,
        public float $cpuSeconds,
        public float $peakMegabytes,
        public int $writeStatements,
    ) {}

    /**
     * Median times. Memory and writes are limits, so they take the worst run.
     *
     * @param non-empty-list<self> $runs
     */
    public static function summarize(array $runs): self
    {
        return new self(
            self::median(array_column($runs, 'seconds')),
            self::median(array_column($runs, 'cpuSeconds')),
            max(array_column($runs, 'peakMegabytes')),
            max(array_column($runs, 'writeStatements')),
        );
    }

    /** @param non-empty-list<float> $values */
    private static function median(array $values): float
    {
        sort($values);
        $last = count($values) - 1;

        return ($values[intdiv($last, num2: 2)] + $values[intdiv($last + 1, num2: 2)]) / 2;
    }
}
