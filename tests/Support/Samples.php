<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Support;

use PHPUnit\Framework\Assert;

/** Other projects' catalog files, which are not part of this one. */
final class Samples
{
    /** Skips the test if the file is not there. */
    public static function read(string $name): string
    {
        $folder = (string) getenv('TEST_SAMPLES');
        if ($folder === '' || !is_file("{$folder}/{$name}")) {
            Assert::markTestSkipped("TEST_SAMPLES names no folder that holds {$name}");
        }

        return Project::read("{$folder}/{$name}");
    }
}
