<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Extension;

final readonly class Row
{
    /**
     * @param int $number its place in the file, where the header is 1
     * @param array<string, ?scalar> $values by field; a blank cell is left out, and `__CLEAR__` is null
     */
    public function __construct(
        public int $number,
        public array $values,
    ) {}
}
