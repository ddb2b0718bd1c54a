<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Bench;

use Fujin\Shuttle\Tests\Support\Database;

/** A job that both sides do, such as importing a file of one data type. */
interface Workload
{
    public function file(): string;

    public function rows(): int;

    /** @return list<string> the arguments of bin/console that do the job */
    public function arguments(): array;

    /**
     * Throws unless the job was done.
     *
     * @return array<string, int> figures of the outcome that must be the same for both sides
     */
    public function verify(Database $database): array;
}
