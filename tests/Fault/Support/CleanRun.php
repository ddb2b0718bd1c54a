<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Fault\Support;

use Fujin\Shuttle\Tests\Support\Csv;
use Fujin\Shuttle\Tests\Support\Project;
use Fujin\Shuttle\Tests\Support\Result;
use PHPUnit\Framework\Assert;
use Symfony\Component\Process\Process;

/** What the import of the feed gives without a fault, and the checks of other runs against it. */
final readonly class CleanRun
{
    public string $file;

    /** How many transactions it commits, and how many statements the engine sends. */
    public int $commits;
    public int $statements;

    /** @var array<string, list<string>> */
    private array $productsBefore;

    private Result $result;
    private string $errors;
    private Catalog $catalog;
    private string $outsideCheck;

    public function __construct(
        private Rig $rig,
    ) {
        $this->file = $rig->folder->write('feed.csv', Csv::write(array_merge(...Feed::families($rig->images))));
        $this->productsBefore = Catalog::of($rig->sql)->products();
        [$commits, $statements] = [$rig->counter('Com_commit'), $rig->counter('Com_stmt_execute')];
        $this->result = $rig->console->run(...$this->arguments())->expect(Result::BAD_ROWS);
        $this->commits = $rig->counter('Com_commit') - $commits;
        $this->statements = $rig->counter('Com_stmt_execute') - $statements;
        $this->errors = Project::read($this->result->get('errorFile'));
        $this->catalog = Catalog::of($rig->sql);
        $this->outsideCheck = $this->outsideCheck();
        Assert::assertSame(['created', 'updated', 'unchanged', 'failed'], array_keys($this->result->counts()));
    }

    /** @return list<string> */
    public function arguments(): array
    {
        return [$this->file, '--batch-size=4', "--error-file={$this->rig->folder->path('errors.csv')}"];
    }

    /** Fails on a product that is neither as before nor as after. Returns the share of the changes that is written. */
    public function progress(): float
    {
        [$now, $after] = [Catalog::of($this->rig->sql)->products(), $this->catalog->products()];
        [$written, $changing] = [0, 0];
        foreach ($after + $now as $number => $_) {
            [$is, $was, $will] = [$now[$number] ?? [], $this->productsBefore[$number] ?? [], $after[$number] ?? []];
            if ($is !== $was) {
                Assert::assertSame($will, $is, "{$number} is half-written");
                ++$written;
            }
            $changing += (int) ($was !== $will);
        }

        return (float) $written / $changing;
    }

    public function assertSameReport(Result $result): void
    {
        $result->expect(Result::BAD_ROWS);
        Assert::assertSame($this->result->counts(), $result->counts(), $result->output);
        Assert::assertEqualsCanonicalizing($this->result->warnings(), $result->warnings());
        Assert::assertSame($this->errors, Project::read($result->get('errorFile')));
    }

    public function assertSameCatalog(string ...$ignoredColumns): void
    {
        self::assertSameLines(
            $this->catalog->lines(...$ignoredColumns),
            Catalog::of($this->rig->sql)->lines(...$ignoredColumns),
        );
        $this->assertSound();
        if ($ignoredColumns === []) {
            Assert::assertSame($this->outsideCheck, $this->outsideCheck());
        }
    }

    /** But for their URLs: one that an import has given a product stays as a redirect. */
    public function assertProductsAsBefore(): void
    {
        $withoutUrls = static fn(array $products): array => preg_grep(
            '/^seo_url/',
            array_merge(...array_values($products)),
            PREG_GREP_INVERT,
        );
        self::assertSameLines(
            $withoutUrls($this->productsBefore),
            $withoutUrls(Catalog::of($this->rig->sql)->products()),
        );
        $this->assertSound();
    }

    /**
     * Shows only the lines that differ.
     *
     * @param array<string> $expected
     * @param array<string> $actual
     */
    private static function assertSameLines(array $expected, array $actual): void
    {
        Assert::assertSame(array_values(array_diff($expected, $actual)), array_values(array_diff($actual, $expected)));
        Assert::assertCount(count($expected), $actual);
    }

    /** No orphan, no file too many or too few, and no stale derived data. */
    private function assertSound(): void
    {
        $sql = $this->rig->sql;
        $check = $this->rig->console->startCommand('reindex', '--check', '--json');
        Assert::assertSame([], Catalog::orphans($sql));
        Assert::assertEqualsCanonicalizing(
            $sql->column(
                "SELECT CONCAT('var/public/', path) FROM media WHERE id IN (SELECT media_id FROM fujin_media_source)",
            ),
            $this->rig->files(),
        );
        (new Result($check))->expect(Result::CLEAN);
    }

    private function outsideCheck(): string
    {
        $command = getenv('FAULT_CHECK');

        return $command === false
            ? ''
            : Process::fromShellCommandline($command, env: ['DATABASE_URL' => $this->rig->database->url()])
                ->mustRun()
                ->getOutput();
    }
}
