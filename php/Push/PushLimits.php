<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Push;

use Fujin\Shuttle\Profile\Fields;
use Fujin\Shuttle\Profile\Profile;

/** How much a profile may be sent. */
final readonly class PushLimits
{
    /** @param int $waiting bounds the disk that pushes take while no worker runs */
    private function __construct(
        public int $megabytes,
        public int $perMinute,
        public int $waiting,
    ) {}

    public static function of(Profile $profile): self
    {
        $options = new Fields($profile->options->values, 'options.');

        return new self(
            $options->int('pushMaxSize', 1, 4000) ?? 100,
            $options->int('pushesPerMinute', 1, 600) ?? 60,
            $options->int('pushesWaiting', 1, 1000) ?? 100,
        );
    }

    public function bytes(): int
    {
        return $this->megabytes * 1_000_000;
    }
}
