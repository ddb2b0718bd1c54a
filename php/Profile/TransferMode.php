<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Profile;

enum TransferMode: string
{
    case Import = 'import';
    case Export = 'export';
}
