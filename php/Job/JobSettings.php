<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Job;

use Fujin\Shuttle\Port\Shop;
use Fujin\Shuttle\Profile\Fields;

final readonly class JobSettings
{
    public function __construct(
        private Shop $shop,
    ) {}

    public function syncRowThreshold(): int
    {
        return $this->stored()->int('syncRowThreshold', 0) ?? 1000;
    }

    public function keptJobs(): int
    {
        return $this->stored()->int('keptJobs', 1) ?? 200;
    }

    public function undoDays(): int
    {
        return $this->stored()->int('undoDays', 0) ?? 7;
    }

    private function stored(): Fields
    {
        return new Fields($this->shop->settings(), Shop::SETTINGS_DOMAIN . '.');
    }
}
