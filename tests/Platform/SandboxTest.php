<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Platform;

use Fujin\Shuttle\Tests\Support\Console;
use Fujin\Shuttle\Tests\Support\Project;
use Fujin\Shuttle\Tests\Support\Result;
use Fujin\Shuttle\Tests\Support\Schema;
use Fujin\Shuttle\Tests\Support\Server;
use PHPUnit\Framework\TestCase;
use Symfony\Component\Process\Process;

final class SandboxTest extends TestCase
{
    public function test_the_console_creates_the_plugins_tables_and_says_what_it_leaves_out(): void
    {
        $database = Server::forTests()->createDatabase(Schema::compact());
        $result = (new Console(['DATABASE_URL' => $database->url()]))->run(Project::path('docs/examples/product.csv'));

        self::assertStringContainsString('skips the hand-over', $result->expect(Result::CLEAN)->output);
        self::assertGreaterThan(0, $database->sql->count('fujin_pending_work'));
    }

    public function test_the_bench_compares_both_sides_and_refuses_one_that_loads_nothing(): void
    {
        $bench = static fn(string $other): Process => new Process([
            Project::path('bin/bench'),
            Project::path('docs/examples/product.csv'),
            '--runs=1',
            '--server=' . Server::forTests()->url(''),
            "--against={$other}",
        ], timeout: null);

        $compared = $bench(escapeshellarg(Project::path('bin/console')) . ' fujin:shuttle:run {}')->mustRun();
        self::assertMatchesRegularExpression(
            '/^Same file again: write statements +0 +at most 0 +met$/m',
            $compared->getOutput(),
        );

        $idle = $bench('true');
        self::assertSame(1, $idle->run());
        self::assertStringContainsString('The file has 7 products', $idle->getErrorOutput());
    }
}
