<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware\Api;

use Fujin\Shuttle\Api\Download;
use Fujin\Shuttle\Api\ProfileApi;
use Fujin\Shuttle\Api\ScheduleApi;
use Shopware\Core\Framework\Context;
use Symfony\Component\HttpFoundation\Request;
use Symfony\Component\HttpFoundation\Response;
use Symfony\Component\HttpKernel\Attribute\AsController;
use Symfony\Component\Routing\Attribute\Route;

#[AsController]
final readonly class ProfileController
{
    public function __construct(
        private ProfileApi $api,
        private ScheduleApi $schedules,
    ) {}

    #[Route('/profile', 'profile.list', defaults: Privilege::VIEW, methods: ['GET'])]
    public function list(): Response
    {
        return Http::answer($this->api->list(...));
    }

    #[Route('/profile/{id}', 'profile.get', defaults: Privilege::VIEW, methods: ['GET'])]
    public function get(string $id): Response
    {
        return Http::answer(fn(): array => $this->api->get($id));
    }

    #[Route('/profile', 'profile.save', defaults: Privilege::EDIT, methods: ['POST'])]
    #[Route('/profile/definition', 'profile.import_definition', defaults: Privilege::EDIT, methods: ['POST'])]
    public function save(Request $request, Context $context): Response
    {
        return Http::answer(function () use ($request, $context): array {
            $definition = Http::body($request);
            if (!$context->isAllowed('fujin_shuttle:run')) {
                $this->schedules->refuseChange($definition);
            }

            return $this->api->save($definition);
        });
    }

    #[Route('/profile/{id}', 'profile.delete', defaults: Privilege::EDIT, methods: ['DELETE'])]
    public function delete(string $id): Response
    {
        return Http::answer(function () use ($id): null {
            $this->api->delete($id);

            return null;
        });
    }

    #[Route('/profile/{id}/definition', 'profile.definition', defaults: Privilege::VIEW, methods: ['GET'])]
    public function definition(string $id): Response
    {
        return Http::answer(fn(): Download => $this->api->definition($id));
    }
}
