<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Support;

/** For an `ImportTestCase`. Its feeds are too small for the usual share. */
trait WithFeeds
{
    private const CLEANUP = ['--feed=erp', '--cleanup=deactivate', '--max-missing=100'];

    private const DELETE = [...self::CLEANUP, '--cleanup=delete'];

    /**
     * @param string $numbers as `A B`, and `P/V` for the variant V of P
     * @return list<array<string, int|string>>
     */
    private static function listing(string $numbers): array
    {
        $row = static fn(string $number): array => (
            str_contains($number, '/')
                ? [
                    'product_number' => basename($number),
                    'parent_product_number' => dirname($number),
                    'variant_options' => "Size:{$number}",
                ]
                : self::newProduct($number, ['parent_product_number' => '', 'variant_options' => ''])
        );

        return array_map($row, explode(' ', $numbers));
    }

    private function feed(string $numbers, string ...$options): Result
    {
        return $this->import(self::listing($numbers), ...self::CLEANUP, ...$options);
    }

    /** @param string $numbers of all products whose own flag is off */
    private function assertInactive(string $numbers): void
    {
        self::assertSame($numbers, implode(' ', array_keys($this->all('active'), 0, strict: true)));
    }

    /** @param array<string, int> $expected without zeros */
    private static function assertCleanup(array $expected, Result $result): void
    {
        self::assertEquals($expected, array_filter($result->get('cleanup')), $result->output);
    }

    private function letDaysPass(int $days): void
    {
        $this->sql->execute("UPDATE fujin_deactivation SET created_at = created_at - INTERVAL {$days} DAY");
    }
}
