<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware\Api;

use Fujin\Shuttle\Api\PlaceApi;
use Symfony\Component\HttpFoundation\Request;
use Symfony\Component\HttpFoundation\Response;
use Symfony\Component\HttpKernel\Attribute\AsController;
use Symfony\Component\Routing\Attribute\Route;

#[AsController]
final readonly class PlaceController
{
    public function __construct(
        private PlaceApi $api,
    ) {}

    #[Route('/test-connection', 'test_connection', defaults: Privilege::EDIT, methods: ['POST'])]
    public function test(Request $request): Response
    {
        return Http::answer(fn(): array => $this->api->test(Http::body($request)));
    }

    #[Route('/profile/{id}/source/sample', 'profile.source_sample', defaults: Privilege::EDIT, methods: ['POST'])]
    public function sample(string $id): Response
    {
        return Http::answer(fn(): array => $this->api->sample($id));
    }

    #[Route('/profile/{id}/source/forget', 'profile.source_forget', defaults: Privilege::EDIT, methods: ['POST'])]
    public function forget(string $id, Request $request): Response
    {
        return Http::answer(function () use ($id, $request): null {
            $this->api->forget($id, Http::body($request));

            return null;
        });
    }
}
