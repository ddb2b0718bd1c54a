<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Extension;

/** @internal */
final readonly class PluginType
{
    public function __construct(
        public RequestHandler $handler,
        private TemplateContributor $template,
    ) {}

    /** @return list<array{name: string, kind: string, example: list<string>}> */
    public function fields(): array
    {
        return array_map(static fn(Field $field): array => $field->toRequest(), $this->template->fields());
    }
}
