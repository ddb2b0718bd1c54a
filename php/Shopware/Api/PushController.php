<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware\Api;

use Fujin\Shuttle\Api\PushApi;
use Fujin\Shuttle\Job\Starter;
use Fujin\Shuttle\Push\PushKeys;
use Shopware\Core\Framework\Context;
use Symfony\Component\HttpFoundation\Request;
use Symfony\Component\HttpFoundation\Response;
use Symfony\Component\HttpKernel\Attribute\AsController;
use Symfony\Component\Routing\Attribute\Route;

/** Each route is there twice: for Shopware's tokens, and for a profile's keys, which Shopware would refuse. */
#[AsController]
final readonly class PushController
{
    private const OWN_LOGIN = ['auth_required' => false];

    public function __construct(
        private PushApi $api,
        private PushKeys $keys,
        private Starters $starters,
    ) {}

    #[Route('/profile/{id}/push', 'profile.push', defaults: Privilege::PUSH, methods: ['POST'])]
    public function push(string $id, Request $request, Context $context): Response
    {
        return $this->accept($id, $request, fn(): Starter => $this->starters->of($context));
    }

    #[Route('/profile/{id}/push/{jobId}', 'profile.push_status', defaults: Privilege::PUSH, methods: ['GET'])]
    public function status(string $id, string $jobId): Response
    {
        return Http::answer(fn(): array => $this->api->status($id, $jobId));
    }

    #[Route('/push/{id}', 'push', defaults: self::OWN_LOGIN, methods: ['POST'])]
    public function pushWithKey(string $id, Request $request): Response
    {
        return $this->accept($id, $request, fn(): Starter => $this->keyHolder($id, $request));
    }

    #[Route('/push/{id}/{jobId}', 'push.status', defaults: self::OWN_LOGIN, methods: ['GET'])]
    public function statusWithKey(string $id, string $jobId, Request $request): Response
    {
        return Http::answer(function () use ($id, $jobId, $request): array {
            $this->keyHolder($id, $request);

            return $this->api->status($id, $jobId);
        });
    }

    /** @param \Closure(): Starter $logIn */
    private function accept(string $id, Request $request, \Closure $logIn): Response
    {
        $response = Http::answer(function () use ($id, $request, $logIn): array {
            $sender = $logIn();
            if (PushBodies::isForm($request)) {
                $file = Http::file($request);

                return $this->api->push(
                    $id,
                    Http::body($request),
                    $file->getPathname(),
                    (int) $file->getSize(),
                    $sender,
                );
            }
            $length = (string) $request->headers->get('Content-Length');

            return $this->api->push(
                $id,
                Http::query($request),
                'php://input',
                $length === '' ? null : (int) $length,
                $sender,
            );
        });
        if ($response->getStatusCode() === Response::HTTP_TOO_MANY_REQUESTS) {
            $response->headers->set('Retry-After', '60');
        }

        return $response->isOk() ? $response->setStatusCode(Response::HTTP_ACCEPTED) : $response;
    }

    private function keyHolder(string $id, Request $request): Starter
    {
        $header = (string) $request->headers->get('Authorization');

        return $this->keys->holder($id, (string) preg_replace('/^Bearer +/i', replacement: '', subject: $header));
    }
}
