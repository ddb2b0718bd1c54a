<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware\Api;

use Fujin\Shuttle\Api\Download;
use Fujin\Shuttle\Api\ShopApi;
use Symfony\Component\DependencyInjection\Attribute\Autowire;
use Symfony\Component\HttpFoundation\Request;
use Symfony\Component\HttpFoundation\Response;
use Symfony\Component\HttpKernel\Attribute\AsController;
use Symfony\Component\Routing\Attribute\Route;

#[AsController]
final readonly class ShopController
{
    public function __construct(
        private ShopApi $api,
        #[Autowire(param: 'shopware.admin_worker.enable_admin_worker')]
        private bool $hasAdminWorker,
    ) {}

    #[Route('/status', 'status', defaults: Privilege::VIEW, methods: ['GET'])]
    public function status(): Response
    {
        return Http::answer(fn(): array => [...$this->api->status(), 'adminWorker' => $this->hasAdminWorker]);
    }

    #[Route('/data-types', 'data_types', defaults: Privilege::VIEW, methods: ['GET'])]
    public function dataTypes(): Response
    {
        return Http::answer($this->api->dataTypes(...));
    }

    #[Route('/template', 'template', defaults: Privilege::VIEW, methods: ['GET'])]
    public function template(Request $request): Response
    {
        return Http::answer(fn(): Download => $this->api->template(Http::query($request)));
    }

    #[Route('/example', 'example', defaults: Privilege::VIEW, methods: ['GET'])]
    public function example(Request $request): Response
    {
        return Http::answer(fn(): Download => $this->api->example(Http::query($request)));
    }

    #[Route('/storefront-root', 'storefront_root', defaults: Privilege::VIEW, methods: ['GET'])]
    public function storefrontRoot(): Response
    {
        return Http::answer($this->api->storefrontRoot(...));
    }
}
