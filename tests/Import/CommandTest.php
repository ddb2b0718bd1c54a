<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Import;

use Fujin\Shuttle\Tests\Support\Csv;
use Fujin\Shuttle\Tests\Support\ImportTestCase;
use Fujin\Shuttle\Tests\Support\Result;

/** The options and the output of `fujin:shuttle:run`. */
final class CommandTest extends ImportTestCase
{
    public function test_the_json_counts_every_outcome(): void
    {
        $result = $this->tryImport($this->oneRowOfEachOutcome())->expect(Result::BAD_ROWS);

        self::assertSame(['created' => 1, 'updated' => 1, 'unchanged' => 1, 'failed' => 1], $result->counts());
        $expected = ['status' => 'finished', 'total' => 4, 'processed' => 4, 'touched' => 2, 'reindex' => 'auto'];
        self::assertSame(array_values($expected), array_map($result->get(...), array_keys($expected)));
    }

    public function test_a_person_gets_a_progress_bar_a_summary_and_the_errors(): void
    {
        $errorFile = $this->folder->path('errors.csv');
        $run = $this->console->start(
            $this->folder->write('a.csv', $this->oneRowOfEachOutcome()),
            "--error-file={$errorFile}",
        );

        self::assertSame(Result::BAD_ROWS, $run->wait());
        self::assertStringContainsString('1 created, 1 updated, 1 unchanged, 1 failed', $run->getOutput());
        self::assertStringContainsString($errorFile, $run->getOutput());
        self::assertStringContainsString('row 5, stock: "abc" is not a whole number', $run->getErrorOutput());
        self::assertMatchesRegularExpression('~\d/4 \[.+\] +\d+%~', $run->getErrorOutput());
    }

    /** @see https://github.com/shopware/shopware/issues/6390 */
    public function test_a_dry_run_writes_nothing_and_counts_like_the_real_run(): void
    {
        $file = $this->oneRowOfEachOutcome() . "C,,,5,Men > Hats\n";
        $dry = $this->importWithoutWrites($file, '--dry-run')->expect(Result::BAD_ROWS);
        $real = $this->tryImport($file);

        self::assertSame(['created' => 1, 'updated' => 2, 'unchanged' => 1, 'failed' => 1], $dry->counts());
        self::assertSame([$real->counts(), $real->errors()], [$dry->counts(), $dry->errors()]);
        self::assertSame([['category' => 2], ['category' => 2]], [$dry->get('references'), $real->get('references')]);
    }

    public function test_a_dry_run_writes_no_error_file_unless_asked_to(): void
    {
        $file = $this->folder->write('a.csv', $this->oneRowOfEachOutcome());

        self::assertNull($this->console->run($file, '--dry-run')->expect(Result::BAD_ROWS)->get('errorFile'));
    }

    public function test_fujins_flags_are_accepted(): void
    {
        $flags = '--type=product --batch-size=2 --reindex=full --concurrency=2 --media-mode=raw --media-workers=4';
        $result = $this->import(self::catalog(5), ...explode(' ', $flags));

        self::assertSame([['created' => 5], 'full'], [$result->counts(), $result->get('reindex')]);
    }

    /**
     * @testWith ["--type=furniture", "furniture"]
     *           ["--batch-size=0", "--batch-size"]
     *           ["--concurrency=many", "--concurrency"]
     *           ["--reindex=later", "later"]
     *           ["--media-mode=fast", "fast"]
     *           ["--lists=merge", "merge"]
     *           ["--encoding=klingon", "klingon"]
     *           ["--decimal-mark=x", "decimal"]
     *           ["--parent-category=xyz", "xyz"]
     *           ["--parent-category=00000000000000000000000000000001", "00000000000000000000000000000001"]
     *           ["--colour", "--colour"]
     */
    public function test_a_wrong_option_gives_one_error_and_no_write(string $option, string $named): void
    {
        $this->importWithoutWrites(self::catalog(1), $option)->expectFailure($named);
    }

    public function test_fujin_prof_logs_the_time_of_each_stage(): void
    {
        $file = $this->folder->write('a.csv', Csv::write(self::catalog(1)));

        self::assertMatchesRegularExpression(
            '/^FUJIN_PROF write +\d/m',
            $this->console->with(['FUJIN_PROF' => '1'])->run($file)->output,
        );
        self::assertStringNotContainsString(
            'FUJIN_PROF',
            $this->console->with(['FUJIN_PROF' => '0'])->run($file)->output,
        );
    }

    private function oneRowOfEachOutcome(): string
    {
        $this->import([self::newProduct('A'), self::newProduct('B')]);

        return "product_number,name,price,stock,categories\nA,,,0,\nB,,,1,\nC,Elm,10,2,Men\nD,Fir,10,abc,Women\n";
    }
}
