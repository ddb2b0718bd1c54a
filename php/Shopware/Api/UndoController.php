<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware\Api;

use Fujin\Shuttle\Api\UndoApi;
use Shopware\Core\Framework\Context;
use Symfony\Component\HttpFoundation\Response;
use Symfony\Component\HttpKernel\Attribute\AsController;
use Symfony\Component\Routing\Attribute\Route;

#[AsController]
final readonly class UndoController
{
    public function __construct(
        private UndoApi $api,
        private Starters $starters,
    ) {}

    #[Route('/job/{id}/undo', 'job.undo', defaults: Privilege::RUN, methods: ['POST'])]
    public function undo(string $id, Context $context): Response
    {
        return Http::answer(fn(): array => $this->api->undo($id, $this->starters->of($context)));
    }
}
