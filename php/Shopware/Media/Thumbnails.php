<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware\Media;

use Doctrine\DBAL\Connection;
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

    /** The queue is a table by default, and its commits would wait for the disk behind all the new files. */
    private const MEDIA_A_COMMIT = 500;

    public function __construct(
        private Connection $connection,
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
        $generate = /** @param list<string> $ids */ fn(array $ids): mixed => $this->generate($ids, $observer);
        $pending->settle(WorkKind::StaleThumbnails, $this->inSteps(
            self::MEDIA_A_MESSAGE,
            $this->delete(...),
            $progress,
        ));
        $pending->settleMerged(WorkKind::QueuedThumbnails, $this->inSteps(
            self::MEDIA_A_COMMIT,
            $this->queue(...),
            $progress,
        ));
        $pending->settle(WorkKind::Thumbnails, $this->inSteps(1, $generate, $progress));
    }

    /**
     * @param positive-int $size
     * @param \Closure(list<string>): mixed $work
     * @return \Closure(list<string>): void
     */
    private function inSteps(int $size, \Closure $work, ReindexProgress $progress): \Closure
    {
        return function (array $ids) use ($size, $work, $progress): void {
            /** @var list<list<string>> $chunks */
            $chunks = $this->areRemote ? [] : array_chunk($ids, $size);
            foreach ($chunks as $chunk) {
                $progress->checkpoint();
                $work($chunk);
                $progress->advance(count($chunk));
            }
        };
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
        $this->connection->transactional(function () use ($ids): void {
            foreach (array_chunk($ids, self::MEDIA_A_MESSAGE) as $chunk) {
                $message = new GenerateThumbnailsMessage();
                $message->setMediaIds($chunk);
                $message->setContext(Context::createDefaultContext());
                $this->bus->dispatch($message);
            }
        });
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

        /** @var iterable<MediaEntity> */
        return $this->mediaRepository->search($criteria, Context::createDefaultContext())->getEntities();
    }
}
