<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Extension;

/** Declares the columns of a plugin's data type. Parsing, the export's header, template and example follow from them. */
interface TemplateContributor
{
    public const TEMPLATE_TAG = 'fujin_shuttle.template_contributor';

    /** The value of `--type`. */
    public function dataType(): string;

    /** @return non-empty-list<Field> the first one is the key */
    public function fields(): array;
}
