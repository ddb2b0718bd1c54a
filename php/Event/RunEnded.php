<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Event;

use Fujin\Shuttle\Run\RunOptions;
use Fujin\Shuttle\Run\RunResult;

/** A run that had started is over, reindexing included, however it ended. */
final readonly class RunEnded
{
    public function __construct(
        public RunOptions $options,
        public RunResult $result,
    ) {}
}
