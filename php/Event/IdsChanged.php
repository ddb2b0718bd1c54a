<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Event;

use Fujin\Shuttle\Run\RunOptions;

/** Batches were committed, and the run goes on. Shopware's indexers have not seen them yet. */
final readonly class IdsChanged
{
    /** @param array<string, list<string>> $ids hex ids of what was created or updated, by table */
    public function __construct(
        public RunOptions $options,
        public array $ids,
    ) {}
}
