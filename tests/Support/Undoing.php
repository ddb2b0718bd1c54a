<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Support;

/** For an `ImportTestCase`. */
trait Undoing
{
    /**
     * @param string|list<array<string, int|string>> $file
     * @return string the job's id
     */
    private function track(string|array $file, string ...$options): string
    {
        return $this->import($file, '--track', ...$options)->get('job')['id'];
    }

    private function undo(string $job, int $exitCode = Result::CLEAN): Result
    {
        return (new Result($this->console->startCommand('undo', $job, '-n', '--json')))->expect($exitCode);
    }

    /** @return list<string> what it has left */
    private function undoInPart(string $job): array
    {
        $left = $this->undo($job, Result::BAD_ROWS)->warnings();
        sort($left);

        return $left;
    }

    /** @param list<string> $expected */
    private function assertState(array $expected, string $message = ''): void
    {
        $actual = CatalogState::of($this->sql);
        self::assertSame(
            ['missing' => [], 'extra' => []],
            [
                'missing' => array_values(array_diff($expected, $actual)),
                'extra' => array_values(array_diff($actual, $expected)),
            ],
            $message,
        );
    }
}
