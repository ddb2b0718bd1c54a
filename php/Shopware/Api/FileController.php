<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware\Api;

use Fujin\Shuttle\Api\FileApi;
use Symfony\Component\HttpFoundation\Request;
use Symfony\Component\HttpFoundation\Response;
use Symfony\Component\HttpKernel\Attribute\AsController;
use Symfony\Component\Routing\Attribute\Route;

#[AsController]
final readonly class FileController
{
    public function __construct(
        private FileApi $api,
    ) {}

    #[Route('/profile/{id}/upload', 'profile.upload', defaults: Privilege::EDIT, methods: ['POST'])]
    public function upload(string $id, Request $request): Response
    {
        return Http::answer(fn(): array => $this->api->upload(
            $id,
            Http::file($request)->getClientOriginalName(),
            Http::file($request)->getPathname(),
        ));
    }

    #[Route('/profile/{id}/upload-chunk', 'profile.upload_chunk', defaults: Privilege::EDIT, methods: ['POST'])]
    public function uploadChunk(string $id, Request $request): Response
    {
        return Http::answer(fn(): array => $this->api->uploadChunk(
            $id,
            Http::body($request),
            Http::file($request)->getPathname(),
        ));
    }

    #[Route('/server-files', 'server_files', defaults: Privilege::EDIT, methods: ['GET'])]
    public function serverFiles(): Response
    {
        return Http::answer($this->api->serverFiles(...));
    }

    #[Route('/profile/{id}/use-server-file', 'profile.use_server_file', defaults: Privilege::EDIT, methods: ['POST'])]
    public function useServerFile(string $id, Request $request): Response
    {
        return Http::answer(fn(): array => $this->api->useServerFile($id, Http::body($request)));
    }

    #[Route('/profile/{id}/preview', 'profile.preview', defaults: Privilege::VIEW, methods: ['GET'])]
    public function preview(string $id): Response
    {
        return Http::answer(fn(): array => $this->api->preview($id));
    }

    #[Route('/profile/{id}/preview', 'profile.preview_draft', defaults: Privilege::EDIT, methods: ['POST'])]
    public function previewDraft(string $id, Request $request): Response
    {
        return Http::answer(fn(): array => $this->api->preview($id, Http::body($request)));
    }
}
