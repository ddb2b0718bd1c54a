<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Extension;

/** A row's wish to create or change a product. Ids are hex, and null for a product that does not exist yet. */
final readonly class Claim
{
    /** @param array<string, string> $cells the row's text, by header */
    public function __construct(
        public int $row,
        public string $productNumber,
        public ?string $productId,
        public ?string $parentNumber,
        public ?string $parentId,
        public array $cells,
    ) {}
}
