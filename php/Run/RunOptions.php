<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Run;

use Fujin\Shuttle\ShuttleException;

final readonly class RunOptions
{
    public const STANDARD_OUTPUT = '-';

    public const STANDARD_OUTPUT_NAMES = [self::STANDARD_OUTPUT, '/dev/stdout', '/dev/fd/1'];

    /** @var array<string, bool|int|string> */
    public array $overrides;

    /**
     * @param ?string $errorFile null for the default
     * @param array<string, bool|int|string|null> $overrides engine options that win over the settings, unless null
     * @param ?ExportSelection $export makes the run an export to the file
     * @param array<array-key, string> $aliases columns by header
     */
    public function __construct(
        public string $file,
        public string $dataType = 'product',
        public bool $dryRun = false,
        public ReindexMode $reindex = ReindexMode::Auto,
        public ?string $errorFile = null,
        array $overrides = [],
        public ?ExportSelection $export = null,
        public array $aliases = [],
        public ?JobPart $job = null,
    ) {
        $this->overrides = array_filter($overrides, static fn(bool|int|string|null $value): bool => $value !== null);
        if ($errorFile !== null && is_file($file) && realpath($errorFile) === realpath($file)) {
            throw ShuttleException::errorFileIsTheSource($file);
        }
    }

    public function writesToShop(): bool
    {
        return !$this->dryRun && $this->export === null;
    }

    public function handsOver(): bool
    {
        return $this->writesToShop() && $this->reindex !== ReindexMode::None;
    }
}
