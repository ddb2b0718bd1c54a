<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Engine;

/** One node of a rule's condition tree. */
final readonly class Condition
{
    /**
     * @param ?array<array-key, mixed> $value
     * @param ?string $scriptId the hex id of an app's condition
     */
    public function __construct(
        public string $type,
        public ?array $value,
        public ?string $scriptId,
        public int $children,
    ) {}
}
