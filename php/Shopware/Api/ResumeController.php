<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware\Api;

use Fujin\Shuttle\Api\ResumeApi;
use Shopware\Core\Framework\Context;
use Symfony\Component\HttpFoundation\Request;
use Symfony\Component\HttpFoundation\Response;
use Symfony\Component\HttpKernel\Attribute\AsController;
use Symfony\Component\Routing\Attribute\Route;

#[AsController]
final readonly class ResumeController
{
    public function __construct(
        private ResumeApi $api,
        private Starters $starters,
    ) {}

    #[Route('/job/{id}/resume', 'job.resume', defaults: Privilege::RUN, methods: ['POST'])]
    public function resume(string $id, Request $request, Context $context): Response
    {
        return Http::answer(fn(): array => $this->api->resume(
            $id,
            $this->starters->of($context),
            Http::body($request),
        ));
    }
}
