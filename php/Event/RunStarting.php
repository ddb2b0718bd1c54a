<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Event;

use Fujin\Shuttle\Run\RunOptions;

/** An import or export is about to start. A listener that throws refuses it, and nothing is written. */
final readonly class RunStarting
{
    public function __construct(
        public RunOptions $options,
    ) {}
}
