<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Api;

use Fujin\Shuttle\Command\SafetyOptions;
use Fujin\Shuttle\Job\Resumption;
use Fujin\Shuttle\Job\Starter;
use Fujin\Shuttle\Profile\Fields;
use Fujin\Shuttle\Refusal;

/** The route that resumes a job. */
final readonly class ResumeApi
{
    public function __construct(
        private Resumption $resumption,
        private JobView $view,
    ) {}

    /** @return array<string, mixed> */
    public function resume(string $id, Starter $starter, Fields $body = new Fields([])): array
    {
        Refusal::unlessKeysAreKnown(array_keys($body->values), ['force', 'confirmed']);

        return $this->view->of($this->resumption->enqueue($id, $starter->with(SafetyOptions::ofRequest($body))));
    }
}
