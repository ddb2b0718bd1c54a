<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Platform;

use Fujin\Shuttle\Tests\Support\Csv;
use Fujin\Shuttle\Tests\Support\ImportTestCase;
use Fujin\Shuttle\Tests\Support\Json;
use Fujin\Shuttle\Tests\Support\Project;
use Fujin\Shuttle\Tests\Support\Wait;

/** Where the export and template commands put what. */
final class OutputTest extends ImportTestCase
{
    /**
     * @testWith ["-"]
     *           ["/dev/stdout"]
     */
    public function test_standard_output_carries_only_the_data_and_the_result_goes_beside_it(string $name): void
    {
        $this->import(self::catalog(3));
        $file = $this->folder->path('all.csv');
        self::assertSame("3 rows exported to {$file}\n", $this->console->output('export', $file));

        $piped = $this->console->startCommand('export', $name, '--json', '--quiet');
        self::assertSame(0, $piped->wait());

        self::assertSame(Project::read($file), $piped->getOutput());
        self::assertSame(3, Json::decode($piped->getErrorOutput())['processed']);
    }

    /**
     * @testWith ["--colour", "--colour"]
     *           ["--columns=name,,price", "--columns"]
     *           ["--columns=nmae", "nmae"]
     *           ["--sales-channel=Moon", "Moon"]
     */
    public function test_a_refused_export_prints_nothing_in_place_of_the_data(string $option, string $named): void
    {
        $export = $this->console->startCommand('export', $option, '--json', '-');

        self::assertSame([1, ''], [$export->wait(), $export->getOutput()]);
        self::assertStringContainsString($named, $export->getErrorOutput());
    }

    public function test_ctrl_c_leaves_the_former_file_and_no_other(): void
    {
        $this->import(self::catalog(300));
        $file = $this->folder->write('all.csv', 'former');
        $before = scandir($this->folder->path(''));
        $holder = $this->database->server->connect($this->database->name);
        $holder->execute('LOCK TABLES product_translation WRITE');
        $export = $this->console->startCommand('export', $file, '--batch-size=1');
        $waiting = "SELECT 1 FROM information_schema.processlist WHERE db = DATABASE() AND state LIKE 'Waiting for table%'";
        Wait::until('the export waits for the table', fn(): bool => $this->sql->value($waiting) !== null);

        $export->signal(SIGINT);
        $holder->execute('UNLOCK TABLES');

        self::assertSame(1, $export->wait());
        self::assertStringContainsString("{$file} was not written", $export->getErrorOutput());
        self::assertSame([$before, 'former'], [scandir($this->folder->path('')), Project::read($file)]);
    }

    public function test_a_template_is_the_header_of_the_example(): void
    {
        $template = $this->console->output('template', '--type=inventory');
        $this->console->output('template', $this->folder->path('a.csv'), '--type=inventory', '--example');
        $example = Project::read($this->folder->path('a.csv'));

        self::assertStringStartsWith($template, $example);
        self::assertSame([], Csv::read($template));
        self::assertArrayHasKey('stock', Csv::read($example)[0]);
    }

    public function test_a_template_overwrites_no_file_and_names_a_missing_folder(): void
    {
        $filledIn = $this->folder->write('a.csv', 'filled in');

        foreach ([$filledIn => 'it exists already', "{$filledIn}.d/b.csv" => 'No such file'] as $file => $reason) {
            $template = $this->console->startCommand('template', $file);
            self::assertSame(1, $template->wait());
            self::assertStringStartsWith("error: cannot write {$file}: {$reason}", $template->getErrorOutput());
        }
        self::assertSame('filled in', Project::read($filledIn));
    }
}
