<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Reindex;

final readonly class ReindexOptions
{
    /**
     * @param bool $check only report what is stale
     * @param ?int $concurrency null for the setting
     */
    public function __construct(
        public bool $check = false,
        private ?int $batchSize = null,
        private ?int $concurrency = null,
    ) {}

    /** @return array<string, int> engine options that win over the settings */
    public function overrides(): array
    {
        return array_filter(['batchSize' => $this->batchSize, 'concurrency' => $this->concurrency]);
    }
}
