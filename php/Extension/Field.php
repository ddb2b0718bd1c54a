<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Extension;

final readonly class Field
{
    /** @param list<string> $example its cell in each row of the example file */
    public function __construct(
        public string $name,
        public FieldKind $kind = FieldKind::Text,
        public array $example = [],
    ) {}

    /** @return array{name: string, kind: string, example: list<string>} */
    public function toRequest(): array
    {
        return ['name' => $this->name, 'kind' => $this->kind->value, 'example' => $this->example];
    }
}
