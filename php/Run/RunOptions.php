<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Run;

use Fujin\Shuttle\ShuttleException;

final readonly class RunOptions
{
    /**
     * @param ?string $errorFile null for the default
     * @param array<string, bool|int|string> $overrides engine options that win over the plugin's settings
     */
    public function __construct(
        public string $file,
        public string $dataType = 'product',
        public bool $dryRun = false,
        public ReindexMode $reindex = ReindexMode::Auto,
        public ?string $errorFile = null,
        public array $overrides = [],
    ) {
        if ($errorFile !== null && is_file($file) && realpath($errorFile) === realpath($file)) {
            throw ShuttleException::errorFileIsTheSource($file);
        }
    }

    public function handsOver(): bool
    {
        return !$this->dryRun && $this->reindex !== ReindexMode::None;
    }
}
