<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Api;

use Fujin\Shuttle\Job\Resumption;
use Fujin\Shuttle\Job\Starter;

/** The route that resumes a job. */
final readonly class ResumeApi
{
    public function __construct(
        private Resumption $resumption,
        private JobView $view,
    ) {}

    /** @return array<string, mixed> */
    public function resume(string $id, Starter $starter): array
    {
        return $this->view->of($this->resumption->enqueue($id, $starter));
    }
}
