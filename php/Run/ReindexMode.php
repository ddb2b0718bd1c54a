<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Run;

enum ReindexMode: string
{
    case Auto = 'auto';
    case Full = 'full';
    case None = 'none';
}
