<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Import\Export;

use Fujin\Shuttle\Tests\Support\Csv;
use Fujin\Shuttle\Tests\Support\ImportTestCase;
use Fujin\Shuttle\Tests\Support\Project;
use Fujin\Shuttle\Tests\Support\Result;
use Fujin\Shuttle\Tests\Support\Snapshot;
use Fujin\Shuttle\Tests\Support\TableLock;
use Fujin\Shuttle\Tests\Support\Wait;
use Symfony\Component\Process\Process;

/** Where an export goes, and how it ends. */
final class CommandTest extends ImportTestCase
{
    private const FORMER = "the former export\n";

    private string $file;

    protected function setUp(): void
    {
        parent::setUp();
        $this->import(self::catalog(30, ['tags' => 'Old']));
        $this->file = $this->folder->write('export.csv', self::FORMER);
    }

    public function test_a_file_and_standard_output_get_the_same_and_no_table_changes(): void
    {
        $before = new Snapshot($this->sql);
        $result = (new Result($this->startExport()))->expect(Result::CLEAN);

        self::assertSame(30, $result->get('processed'));
        self::assertSame($this->exportText('--json', '-v'), Project::read($this->file));
        self::assertSame([], $before->changedTables());
    }

    public function test_the_file_is_as_readable_as_any_new_one(): void
    {
        unlink($this->file);
        $this->startExport()->wait();

        self::assertSame(decoct(0o666 & ~umask()), decoct(fileperms($this->file) & 0o777));
    }

    public function test_a_file_that_was_private_stays_so(): void
    {
        chmod($this->file, permissions: 0o600);
        $this->startExport()->wait();
        clearstatcache();

        self::assertSame('600', decoct(fileperms($this->file) & 0o777));
    }

    public function test_a_pipe_is_written_to_and_not_replaced(): void
    {
        unlink($this->file);
        posix_mkfifo($this->file, permissions: 0o600);
        $reader = new Process(['cat', $this->file]);
        $reader->start();
        $export = $this->startExport();
        Wait::until('the export ends', static fn(): bool => !$reader->isRunning() || !$export->isRunning());
        clearstatcache();

        self::assertSame(['fifo', Result::CLEAN], [filetype($this->file), $export->wait()]);
        $reader->wait();
        self::assertCount(30, Csv::read($reader->getOutput()));
    }

    /** @see https://github.com/magento/magento2/issues/4531 */
    public function test_it_shows_the_shop_of_one_moment(): void
    {
        $expected = $this->exportText();
        $lock = new TableLock($this->database, 'product_tag');
        $export = $this->startExport();
        $lock->awaitArrival();
        self::assertSame(self::FORMER, Project::read($this->file));

        $lock->sql->execute('DELETE FROM product_tag');
        $this->sql->execute("UPDATE product_translation SET name = 'Renamed'");
        $lock->open();
        $this->sql->execute("UPDATE product SET stock = 5, product_number = CONCAT('Z', product_number)");
        $this->create('P-0015a');
        (new Result($export))->expect(Result::CLEAN);

        self::assertSame($expected, Project::read($this->file));
    }

    public function test_a_killed_export_leaves_the_former_file(): void
    {
        $lock = new TableLock($this->database, 'product_tag');
        $export = $this->startExport();
        $lock->awaitArrival();
        Wait::until('the export ends', $export->signal(SIGKILL)->isTerminated(...));

        self::assertSame(self::FORMER, Project::read($this->file));
    }

    public function test_a_stopped_export_leaves_the_former_file(): void
    {
        // A signal is noticed only at the next poll. With a page a row, the end is then still seconds away.
        $this->import(self::catalog(3_000), '--reindex=none');
        $lock = new TableLock($this->database, 'product_tag');
        $export = $this->startExport();
        $lock->awaitArrival();
        $export->signal(SIGTERM);
        $lock->open();

        self::assertSame('stopped', (new Result($export))->expect(Result::FAILED)->get('status'));
        $this->assertNothingIsLeft();
    }

    public function test_a_lost_connection_fails_since_the_snapshot_is_gone(): void
    {
        $lock = new TableLock($this->database, 'product_tag');
        $export = $this->startExport();
        $this->sql->execute("KILL {$lock->awaitArrival()}");
        $lock->open();
        (new Result($export))->expectFailure();

        $this->assertNothingIsLeft();
    }

    public function test_a_full_disk_is_a_failure(): void
    {
        $export = Process::fromShellCommandline('bin/console fujin:shuttle:export - >/dev/full', Project::path(''));

        self::assertSame(Result::FAILED, $export->run(env: ['DATABASE_URL' => $this->database->url()]));
        self::assertStringContainsString('No space left', $export->getErrorOutput());
    }

    /**
     * @testWith [["--type=furniture"], "furniture"]
     *           [["--columns=name,stok"], "stok"]
     *           [["--locales=xx-XX"], "xx-XX"]
     *           [["--sales-channel=Moon"], "Moon"]
     *           [["--category=Men > Hats"], "Men"]
     *           [["--manufacturer=Acme"], "Acme"]
     *           [["--manufacturer=00000000000000000000000000000001"], "00000000000000000000000000000001"]
     *           [["--changed-since=03/04/2027"], "03/04/2027"]
     *           [["--type=rules", "--sales-channel=Storefront"], "--sales-channel"]
     *           [["--batch-size=0"], "--batch-size"]
     * @param list<string> $options
     */
    public function test_a_wrong_option_gives_one_error_and_leaves_the_former_file(array $options, string $named): void
    {
        $before = new Snapshot($this->sql);
        (new Result($this->startExport(...$options)))->expectFailure($named);

        $this->assertNothingIsLeft();
        self::assertSame([], $before->changedTables());
    }

    /** An empty variable in a script must not export everything. */
    public function test_a_blank_filter_is_refused(): void
    {
        (new Result($this->startExport('--sales-channel=')))->expectFailure('--sales-channel');
    }

    private function startExport(string ...$options): Process
    {
        return $this->console->startCommand('export', $this->file, '--json', '--batch-size=1', ...$options);
    }

    private function assertNothingIsLeft(): void
    {
        self::assertSame(self::FORMER, Project::read($this->file));
        self::assertSame([], preg_grep('/^(export|[0-9a-f]{32})\.csv$/', $this->folder->names(), PREG_GREP_INVERT));
    }
}
