<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware\Api;

use Fujin\Shuttle\Api\Download;
use Fujin\Shuttle\Api\RunApi;
use Shopware\Core\Framework\Context;
use Symfony\Component\HttpFoundation\Request;
use Symfony\Component\HttpFoundation\Response;
use Symfony\Component\HttpKernel\Attribute\AsController;
use Symfony\Component\Routing\Attribute\Route;

#[AsController]
final readonly class RunController
{
    public function __construct(
        private RunApi $api,
        private Starters $starters,
    ) {}

    #[Route('/profile/{id}/run', 'profile.run', defaults: Privilege::RUN, methods: ['POST'])]
    public function run(string $id, Request $request, Context $context): Response
    {
        return Http::answer(fn(): array => $this->api->run($id, Http::body($request), $this->starters->of($context)));
    }

    #[Route('/profile/{id}/export', 'profile.export', defaults: Privilege::RUN, methods: ['GET'])]
    public function export(string $id): Response
    {
        return Http::answer(fn(): Download => $this->api->export($id));
    }
}
