<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Platform\Media;

use Fujin\Shuttle\Tests\Platform\Job\Support\JobTestCase;
use Fujin\Shuttle\Tests\Support\Media\WithImages;
use Fujin\Shuttle\Tests\Support\Result;
use Fujin\Shuttle\Tests\Support\Wait;

/** Runs that wait for an image. */
final class InterruptionTest extends JobTestCase
{
    use WithImages;

    /** Longer than a test waits, so only a stop or the server can end a download. */
    private const PATIENT = '--media-timeout=600';

    protected function setUp(): void
    {
        parent::setUp();
        $this->setUpImages();
        $this->environment = ['SANDBOX_ROOT' => $this->root];
    }

    public function test_prices_and_other_images_do_not_wait_and_a_sale_meanwhile_stands(): void
    {
        $run = $this->start($this->slowAndQuick(), self::PATIENT);
        Wait::until('the quick image is there', fn(): bool => $this->gallery('B') === 'quick*');
        self::assertSame([['A' => 5, 'B' => 5], true], [$this->all('stock'), $run->isRunning()]);

        $this->shop->editProduct('A', ['stock' => 4]);
        $this->images->release('/slow.jpg');
        self::assertSame(
            ['created' => 2],
            (new Result($run))
                ->expect(Result::CLEAN)
                ->counts(),
        );
        self::assertSame([4, 'slow*'], [$this->all('stock')['A'], $this->gallery('A')]);
    }

    public function test_a_stop_abandons_the_downloads(): void
    {
        $run = $this->start($this->slowAndQuick(), self::PATIENT);
        $this->images->awaitRequest('/slow.jpg');

        self::assertSame('stopped', (new Result($run->signal(SIGTERM)))->expect(Result::FAILED)->get('status'));
        $this->assertOnlyTheMediasFilesExist();
    }

    public function test_a_kill_between_file_and_row_leaves_nothing_after_the_next_run(): void
    {
        $rows = [self::newProduct('A', ['media' => $this->cell('a')])];
        $this->sql->execute("DO GET_LOCK('media-gate', 0)");
        $this->sql->execute(
            "CREATE TRIGGER gate BEFORE INSERT ON media FOR EACH ROW SET @held = GET_LOCK('media-gate', 60) + RELEASE_LOCK('media-gate')",
        );
        $run = $this->start($rows);
        Wait::until('the file is stored', fn(): bool => preg_grep('~^public/~', $this->files()) !== []);
        $run->signal(SIGKILL);
        Wait::until('the process ends', $run->isTerminated(...));
        $this->sql->execute("DO RELEASE_LOCK('media-gate')");

        self::assertSame([['updated' => 1], 'a*'], [$this->import($rows)->counts(), $this->gallery('A')]);
        $this->assertOnlyTheMediasFilesExist();
    }

    public function test_two_runs_at_once_share_a_source_and_no_name(): void
    {
        $cell = fn(string $own): string => "{$this->images->hold('/shared.jpg')}|{$this->images->put(
            "/{$own}/same.jpg",
        )}";
        $runs = [];
        foreach (['A', 'B'] as $number) {
            $runs[] = $this->start([self::newProduct($number, ['media' => $cell($number)])]);
            $this->images->awaitRequest("/{$number}/same.jpg");
        }
        $this->images->release('/shared.jpg');
        array_map(static fn($run): Result => (new Result($run))->expect(Result::CLEAN), $runs);

        self::assertMatchesRegularExpression('/^same same_\w+ shared$/', implode(' ', $this->imported('file_name')));
        self::assertSame(4, $this->sql->count('product_media'));
        $this->assertOnlyTheMediasFilesExist();
    }

    public function test_a_host_that_never_answers_is_not_asked_for_all_its_links(): void
    {
        $closed = stream_socket_server('tcp://127.0.0.1:0');
        $host = (string) stream_socket_get_name($closed, remote: false);
        $links = array_map(static fn(int $number): string => "http://{$host}/{$number}.jpg", range(1, end: 200));
        $options = ["--allow-host={$host}", '--media-timeout=1', '--media-connections=20'];
        $result = $this->import([self::newProduct('A', ['media' => implode('|', $links)])], ...$options);

        self::assertSame(200, $result->get('warnings'));
        self::assertStringContainsString('did not answer within 1 s', $result->warnings()[0]);
        self::assertStringContainsString('is left for the next run', $result->warnings()[90]);
    }

    public function test_a_job_in_slices_writes_all_rows_before_it_loads_an_image(): void
    {
        $rows = self::catalog(2100);
        $rows[0]['media'] = $this->cell('first');
        $rows[2099]['media'] = $this->cell('last');
        $job = $this->press($this->profile($rows));
        $this->work($job, seconds: 600);
        $this->work($job, seconds: 600);
        self::assertSame([2100, []], [$this->sql->count('product'), $this->images->takeRequests()]);

        $this->finish($job, seconds: 600);
        self::assertSame(['first*', 'last*'], [$this->gallery('P-0001'), $this->gallery('P-2100')]);
        self::assertHas(['created' => 2100, 'updated' => 0], $this->job($job)['stats']);
    }

    public function test_a_slice_whose_time_is_up_leaves_downloads_to_the_next(): void
    {
        $this->import(self::catalog(3));
        $rows = array_map(fn(array $row): array => [
            ...$row,
            'media' => $this->cell($row['product_number']),
        ], self::catalog(3));
        $job = $this->press($this->profile($rows, ['syncRowThreshold' => 0]));

        self::assertGreaterThanOrEqual(3, $this->finish($job, seconds: 0));
        self::assertSame(['/P-0001.jpg', '/P-0002.jpg', '/P-0003.jpg'], $this->images->takeRequests());
        self::assertSame(3, $this->sql->count('product_media'));
        self::assertHas(['created' => 0, 'updated' => 3], $this->job($job)['stats']);
    }

    public function test_a_worker_that_has_lost_its_job_commits_no_media(): void
    {
        $job = $this->press($this->profile([$this->slowAndQuick()[0]], ['syncRowThreshold' => 0]));
        $worker = $this->startWorker($job);
        $this->images->awaitRequest('/slow.jpg');
        Wait::until(
            'the job tells its phase',
            fn(): bool => $this->sql->value('SELECT phase FROM fujin_job') === 'media',
        );
        $this->sql->execute("UPDATE fujin_job SET lock_token = 'another'");
        $this->images->release('/slow.jpg');
        $worker->wait();

        self::assertSame([], $this->imported('id'));
        $this->assertOnlyTheMediasFilesExist();
    }

    /** @return int the slices that it took */
    private function finish(string $job, int $seconds): int
    {
        for ($slices = 0; $slices < 20 && $this->job($job)['status'] !== 'finished'; ++$slices) {
            $this->work($job, $seconds);
        }
        self::assertSame('finished', $this->job($job)['status']);

        return $slices;
    }

    /** @return list<array<string, int|string>> */
    private function slowAndQuick(): array
    {
        return [
            self::newProduct('A', ['stock' => 5, 'media' => $this->images->hold('/slow.jpg')]),
            self::newProduct('B', ['stock' => 5, 'media' => $this->cell('quick')]),
        ];
    }
}
