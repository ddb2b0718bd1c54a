<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Platform;

use Fujin\Shuttle\Tests\Support\Csv;
use Fujin\Shuttle\Tests\Support\ImportTestCase;
use Fujin\Shuttle\Tests\Support\Result;
use Fujin\Shuttle\Tests\Support\TableLock;

/** Somebody writes to the file during a run. */
final class ChangingSourceTest extends ImportTestCase
{
    /** @return iterable<string, array{string}> the table at which the run then is */
    public static function moments(): iterable
    {
        yield 'while it is read' => ['sales_channel_translation'];
        yield 'between the passes' => ['product_visibility'];
    }

    /** @dataProvider moments */
    public function test_a_file_that_is_overwritten_with_as_many_bytes_is_refused(string $table): void
    {
        $this->changedAt($table, static fn(string $file, string $content): mixed => file_put_contents(
            $file,
            $content,
        ))->expectFailure('it is still being written');

        self::assertSame(['A' => 1], $this->all('stock'));
    }

    public function test_a_file_that_is_replaced_is_imported_as_it_was_read(): void
    {
        $replace = fn(string $file, string $content): string => $this->folder->write(basename($file), $content);
        $result = $this->changedAt('product_visibility', $replace)->expect(Result::CLEAN);

        self::assertStringContainsString('another file has taken this one\'s place', $result->onlyWarning());
        self::assertSame(['A' => 2], $this->all('stock'));
    }

    /** @param \Closure(string, string): mixed $change gets the path and the new content */
    private function changedAt(string $table, \Closure $change): Result
    {
        $this->create('A', ['stock' => 1]);
        $file = $this->folder->write('feed.csv', Csv::write([self::newProduct('A', ['stock' => 2])]));
        $lock = new TableLock($this->database, $table);
        $run = $this->console->start($file, '--json');
        $lock->awaitArrival();
        $change($file, Csv::write([self::newProduct('A', ['stock' => 3])]));
        $lock->open();

        return new Result($run);
    }
}
