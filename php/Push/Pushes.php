<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Push;

use Fujin\Shuttle\File\Storage;
use Fujin\Shuttle\Job\Housekeeping;
use Fujin\Shuttle\Job\Jobs;
use Fujin\Shuttle\Job\Line;
use Fujin\Shuttle\Job\Starter;
use Fujin\Shuttle\Profile\Profile;
use Fujin\Shuttle\Profile\ProfileStore;
use Fujin\Shuttle\Profile\TransferMode;
use Fujin\Shuttle\Refusal;
use Fujin\Shuttle\Schema\Id;
use Fujin\Shuttle\Schema\Tables;

/** Makes a job of pushed data, at the end of its profile's line. */
final readonly class Pushes
{
    private const SECONDS_UNTIL_ABANDONED = 86_400;

    public function __construct(
        private Tables $tables,
        private ProfileStore $profiles,
        private Storage $storage,
        private Jobs $jobs,
        private Line $line,
        private Housekeeping $housekeeping,
    ) {}

    // @mago-expect lint:no-boolean-flag-parameter
    /** @return string the job's id */
    public function accept(string $profileId, Body $body, bool $dryRun, Starter $starter): string
    {
        $this->housekeeping->reap();
        // Before the body is read, and again under the lock, where the counts are exact.
        $profile = $this->withRoom($profileId);
        $file = $this->newFile();
        try {
            $body->copyTo($file, PushLimits::of($profile));
            $id = $this->profiles->locked($profile->id, fn(): string => $this->jobs->addToLine(
                $this->withRoom($profile->id),
                $dryRun,
                $starter,
                $file,
            ));
        } finally {
            $this->storage->files->remove($file);
        }
        $this->line->advance($profile->id);

        return $id;
    }

    /** The jobs are the count: unlike Shopware's rate limiter with its default cache, they are the same on all hosts. */
    private function withRoom(string $profileId): Profile
    {
        $profile = $this->profiles->get($profileId);
        if ($profile->mode !== TransferMode::Import) {
            throw Refusal::invalid('transferMode', 'import for a profile that takes a push');
        }
        $limits = PushLimits::of($profile);
        $count = fn(string $condition): int => $this->tables->number(
            "SELECT COUNT(*) FROM fujin_job WHERE profile_id = UNHEX(?) AND {$condition} AND "
            . Starter::KIND_SQL
            . ' = ?',
            [$profile->id, Starter::PUSH],
        );
        if ($count('created_at > UTC_TIMESTAMP(3) - INTERVAL 1 MINUTE') >= $limits->perMinute) {
            throw PushRefusal::tooMany("the profile takes {$limits->perMinute} pushes a minute");
        }

        return $count("status = 'waiting'") < $limits->waiting
            ? $profile
            : throw PushRefusal::tooMany("{$limits->waiting} pushes are waiting for their turn");
    }

    /** Also removes what a killed request has left. A name starts with its time, as another request may move its file away. */
    private function newFile(): string
    {
        $folder = $this->storage->folder('tmp/pushes');
        $oldest = time() - self::SECONDS_UNTIL_ABANDONED;
        $isAbandoned = static fn(string $file): bool => (int) basename($file) < $oldest;
        $this->storage->files->remove(array_filter(Storage::entries($folder), $isAbandoned));

        return "{$folder}/" . time() . '-' . Id::next();
    }
}
