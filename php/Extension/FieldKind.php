<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Extension;

enum FieldKind: string
{
    case Text = 'text';
    case Integer = 'integer';
    case Decimal = 'decimal';
    case Flag = 'flag';
    case Time = 'time';
}
