<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Platform\Job;

use Fujin\Shuttle\Job\Speedometer;
use Fujin\Shuttle\Run\Phase;
use Fujin\Shuttle\Tests\Support\Project;
use PHPUnit\Framework\TestCase;

final class SpeedometerTest extends TestCase
{
    public function test_the_rate_leaves_out_the_first_pass_and_the_rows_that_it_found_unchanged(): void
    {
        require_once Project::path('php/Sandbox/autoload.php');
        $speedometer = new Speedometer();
        $speedometer->note(Phase::Resolving, done: 0, now: 0.0);
        $speedometer->note(Phase::Importing, done: 9000, now: 6.0);
        $speedometer->note(Phase::Importing, done: 9500, now: 6.1);
        self::assertNull($speedometer->rate);

        $speedometer->note(Phase::Importing, done: 13_000, now: 8.0);
        $speedometer->note(Phase::HandingOver, done: 20_000, now: 30.0);
        self::assertSame(2000.0, $speedometer->rate);
    }
}
