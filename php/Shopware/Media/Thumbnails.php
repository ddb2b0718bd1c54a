<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware\Media;

use Fujin\Shuttle\Reindex\PendingWork;
use Fujin\Shuttle\Reindex\ReindexProgress;
use Fujin\Shuttle\Reindex\WorkKind;
use Fujin\Shuttle\Run\LogEntry;
use Fujin\Shuttle\Run\LogLevel;
use Fujin\Shuttle\Run\RunObserver;
use League\Flysystem\UnableToReadFile;
use Shopware\Core\Content\Media\MediaEntity;
use Shopware\Core\Content\Media\MediaException;
use Shopware\Core\Content\Media\Message\GenerateThumbnailsMessage;
use Shopware\Core\Content\Media\Thumbnail\ThumbnailService;
use Shopware\Core\Framework\Context;
use Shopware\Core\Framework\DataAbstractionLayer\EntityRepository;
use Shopware\Core\Framework\DataAbstractionLayer\Search\Criteria;
use Symfony\Component\DependencyInjection\Attribute\Autowire;
use Symfony\Component\Messenger\MessageBusInterface;

/** The thumbnails that runs owe. */
final readonly class Thumbnails
{
    /** An image that Shopware cannot read fails its whole message, and the admin's worker has only seconds for one. */
    private const MEDIA_A_MESSAGE = 25;

    public function __construct(
        private MessageBusInterface $bus,
        private ThumbnailService $service,
        private EntityRepository $mediaRepository,
        #[Autowire(param: 'shopware.media.remote_thumbnails.enable')]
        private bool $areRemote,
    ) {}

    public function settle(PendingWork $pending, RunObserver $observer): void
    {
        $kinds = [WorkKind::StaleThumbnails, WorkKind::QueuedThumbnails, WorkKind::Thumbnails];
        $total = array_sum(array_column(array_merge(...array_map($pending->rows(...), $kinds)), 'size'));
        if ($total === 0) {
            return;
        }
        $progress = new ReindexProgress($observer, $total);
        foreach ($kinds as $kind) {
            $pending->settle($kind, function (array $ids) use ($kind, $progress, $observer): void {
                $size = $kind === WorkKind::Thumbnails ? 1 : self::MEDIA_A_MESSAGE;
                foreach ($this->areRemote ? [] : array_chunk($ids, $size) as $chunk) {
                    $progress->checkpoint();
                    match ($kind) {
                        WorkKind::StaleThumbnails => $this->delete($chunk),
                        WorkKind::QueuedThumbnails => $this->queue($chunk),
                        default => $this->generate($chunk, $observer),
                    };
                    $progress->advance(count($chunk));
                }
            });
        }
    }

    /** @param list<string> $ids */
    private function delete(array $ids): void
    {
        foreach ($this->load($ids) as $media) {
            $this->service->deleteThumbnails($media, Context::createDefaultContext());
        }
    }

    /** @param list<string> $ids */
    private function queue(array $ids): void
    {
        $message = new GenerateThumbnailsMessage();
        $message->setMediaIds($ids);
        $message->setContext(Context::createDefaultContext());
        $this->bus->dispatch($message);
    }

    /** @param list<string> $ids */
    private function generate(array $ids, RunObserver $observer): void
    {
        foreach ($this->load($ids) as $media) {
            try {
                $this->service->updateThumbnails($media, Context::createDefaultContext(), strict: true);
            } catch (MediaException|UnableToReadFile $refusal) {
                $observer->log(
                    new LogEntry(LogLevel::Warning, "{$media->getPath()} gets no thumbnails: {$refusal->getMessage()}"),
                );
            }
        }
    }

    /**
     * @param list<string> $ids
     * @return iterable<MediaEntity>
     */
    private function load(array $ids): iterable
    {
        $criteria = (new Criteria($ids))->addAssociations([
            'thumbnails',
            'mediaFolder.configuration.mediaThumbnailSizes',
        ]);

        return $this->mediaRepository->search($criteria, Context::createDefaultContext())->getEntities();
    }
}
