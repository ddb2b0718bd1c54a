<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware\Api;

use Symfony\Component\EventDispatcher\Attribute\AsEventListener;
use Symfony\Component\HttpFoundation\Request;
use Symfony\Component\HttpKernel\Event\RequestEvent;

/**
 * Hides the body of a push from Shopware, and leaves it to PushController. JsonRequestTransformerListener would decode
 * it in memory before anyone has checked its key or its size, and would refuse JSON Lines and gzip.
 */
#[AsEventListener(priority: 256)]
final class PushBodies
{
    private const PATHS = '~^/api/_action/fujin-shuttle/(push/[^/]+|profile/[^/]+/push)$~D';

    public function __invoke(RequestEvent $event): void
    {
        $request = $event->getRequest();
        if (preg_match(self::PATHS, $request->getPathInfo()) !== 1 || self::isForm($request)) {
            return;
        }
        $headers = $request->headers->all();
        $request->initialize(
            $request->query->all(),
            attributes: $request->attributes->all(),
            server: $request->server->all(),
            content: '',
        );
        $request->headers->replace($headers);
    }

    /** PHP has then stored the file itself. */
    public static function isForm(Request $request): bool
    {
        return str_starts_with(strtolower((string) $request->headers->get('Content-Type')), 'multipart/form-data');
    }
}
