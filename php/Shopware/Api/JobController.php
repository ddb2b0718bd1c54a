<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware\Api;

use Fujin\Shuttle\Api\Download;
use Fujin\Shuttle\Api\JobApi;
use Symfony\Component\HttpFoundation\Request;
use Symfony\Component\HttpFoundation\Response;
use Symfony\Component\HttpKernel\Attribute\AsController;
use Symfony\Component\Routing\Attribute\Route;

#[AsController]
final readonly class JobController
{
    public function __construct(
        private JobApi $api,
    ) {}

    #[Route('/job', 'job.list', defaults: Privilege::VIEW, methods: ['GET'])]
    public function list(Request $request): Response
    {
        return Http::answer(fn(): array => $this->api->list(Http::query($request)));
    }

    #[Route('/job/{id}/status', 'job.status', defaults: Privilege::VIEW, methods: ['GET'])]
    public function status(string $id): Response
    {
        return Http::answer(fn(): array => $this->api->status($id));
    }

    #[Route('/job/{id}/log', 'job.log', defaults: Privilege::VIEW, methods: ['GET'])]
    public function log(string $id, Request $request): Response
    {
        return Http::answer(fn(): array => $this->api->log($id, Http::query($request)));
    }

    #[Route('/job/{id}/stop', 'job.stop', defaults: Privilege::RUN, methods: ['POST'])]
    public function stop(string $id): Response
    {
        return Http::answer(fn(): array => $this->api->stop($id));
    }

    #[Route('/job/{id}/error-file', 'job.error_file', defaults: Privilege::VIEW, methods: ['GET'])]
    public function errorFile(string $id): Response
    {
        return Http::answer(fn(): Download => $this->api->errorFile($id));
    }

    #[Route('/job/{id}/changes-file', 'job.changes_file', defaults: Privilege::VIEW, methods: ['GET'])]
    public function changesFile(string $id): Response
    {
        return Http::answer(fn(): Download => $this->api->changesFile($id));
    }

    #[Route('/job/{id}/export-file', 'job.export_file', defaults: Privilege::VIEW, methods: ['GET'])]
    public function exportFile(string $id): Response
    {
        return Http::answer(fn(): Download => $this->api->exportFile($id));
    }
}
