<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware\Media;

use Shopware\Core\Content\Media\Message\GenerateThumbnailsMessage;
use Symfony\Component\EventDispatcher\Attribute\AsEventListener;
use Symfony\Component\Messenger\Event\SendMessageToTransportsEvent;

/** `FileSaver` queues thumbnails whether or not they are wanted, so its message loses its media. */
#[AsEventListener]
final class WithheldThumbnails
{
    public const STATE = 'fujin-shuttle-withholds-thumbnails';

    public function __invoke(SendMessageToTransportsEvent $event): void
    {
        $message = $event->getEnvelope()->getMessage();
        if ($message instanceof GenerateThumbnailsMessage && $message->getContext()->hasState(self::STATE)) {
            $message->setMediaIds([]);
        }
    }
}
