<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Run;

/** What an export holds. A filter takes a name, for a category its path, or a hex id. */
final readonly class ExportSelection
{
    /**
     * @param list<string> $columns none for all
     * @param list<string> $locales whose translations get columns of their own, or `all`
     */
    public function __construct(
        public array $columns = [],
        public array $locales = [],
        public ?string $salesChannel = null,
        public ?string $category = null,
        public ?string $manufacturer = null,
        public ?string $changedSince = null,
    ) {}
}
