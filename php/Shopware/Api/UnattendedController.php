<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware\Api;

use Fujin\Shuttle\Api\PushApi;
use Fujin\Shuttle\Api\ScheduleApi;
use Symfony\Component\HttpFoundation\Request;
use Symfony\Component\HttpFoundation\Response;
use Symfony\Component\HttpKernel\Attribute\AsController;
use Symfony\Component\Routing\Attribute\Route;

/** The routes that set schedules and pushes up. */
#[AsController]
final readonly class UnattendedController
{
    public function __construct(
        private ScheduleApi $schedules,
        private PushApi $pushes,
    ) {}

    #[Route('/next-runs', 'next_runs', defaults: Privilege::VIEW, methods: ['GET'])]
    public function nextRuns(Request $request): Response
    {
        return Http::answer(fn(): array => $this->schedules->nextRuns(Http::query($request)));
    }

    #[Route('/profile/{id}/key', 'profile.key_list', defaults: Privilege::VIEW, methods: ['GET'])]
    public function keys(string $id): Response
    {
        return Http::answer(fn(): array => $this->pushes->keys($id));
    }

    #[Route('/profile/{id}/key', 'profile.key_create', defaults: Privilege::PUSH_AND_EDIT, methods: ['POST'])]
    public function createKey(string $id, Request $request): Response
    {
        return Http::answer(fn(): array => $this->pushes->createKey($id, Http::body($request)));
    }

    #[Route('/profile/{id}/key/{keyId}', 'profile.key_revoke', defaults: Privilege::EDIT, methods: ['DELETE'])]
    public function revokeKey(string $id, string $keyId): Response
    {
        return Http::answer(function () use ($id, $keyId): null {
            $this->pushes->revokeKey($id, $keyId);

            return null;
        });
    }
}
