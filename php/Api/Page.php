<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Api;

use Fujin\Shuttle\Profile\Fields;

final readonly class Page
{
    public int $limit;

    public int $offset;

    public function __construct(Fields $query, int $usual, int $most)
    {
        $this->limit = $query->int('limit', 1, $most) ?? $usual;
        $this->offset = (($query->int('page', 1) ?? 1) - 1) * $this->limit;
    }
}
