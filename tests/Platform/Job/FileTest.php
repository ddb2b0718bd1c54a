<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Platform\Job;

use Fujin\Shuttle\Tests\Platform\Job\Support\JobTestCase;
use Fujin\Shuttle\Tests\Support\Csv;
use Fujin\Shuttle\Tests\Support\Project;
use Symfony\Component\Process\Process;

/** Uploads, and the rule that the API stays below var/fujin-shuttle/. */
final class FileTest extends JobTestCase
{
    private const FEED = "product_number,stock\nA,1\nB,2\n";

    /** @return iterable<string, array{string}> */
    public static function pathsThatLeadOut(): iterable
    {
        yield 'upwards' => ['../../secret.csv'];
        yield 'down and up' => ['in/../../../secret.csv'];
        yield 'absolute' => ['{project}/secret.csv'];
        yield 'absolute and missing' => ['{project}/missing.csv'];
        yield 'a folder whose name starts the same' => ['{project}/var/fujin-shuttle-old/secret.csv'];
        yield 'a link to that folder' => ['old/secret.csv'];
        yield 'a link to a file' => ['link.csv'];
        yield 'through a linked folder' => ['out/secret.csv'];
        yield 'a new file in a linked folder' => ['out/new/export.csv'];
        yield 'a link to nothing' => ['dangling.csv'];
        yield 'a stream' => ['file://{project}/secret.csv'];
    }

    /** @dataProvider pathsThatLeadOut */
    public function test_a_path_that_leads_out_is_refused(string $path): void
    {
        $this->layOutLinks();
        $path = strtr($path, ['{project}' => $this->project]);
        $profile = $this->save();

        self::assertHas(['refused' => 'PATH_REFUSED'], $this->api('FileApi::useServerFile', $profile, [
            'path' => $path,
        ]));
        self::assertHas(
            ['refused' => 'PATH_REFUSED'],
            $this->api('ProfileApi::save', ['id' => $profile, 'filePath' => $path]),
        );
        self::assertNull($this->sql->value('SELECT file_path FROM fujin_profile'));
    }

    public function test_the_server_files_are_those_that_can_be_used(): void
    {
        $this->layOutLinks();
        $profile = $this->save();
        $this->api('FileApi::upload', $profile, 'upload.csv', $this->folder->write('upload', self::FEED));
        $paths = array_column($this->api('FileApi::serverFiles')['files'], 'path');

        self::assertEqualsCanonicalizing(['in/feed.csv', 'latest.csv'], $paths);
        foreach ([...$paths, "{$this->storage}/latest.csv", 'var/fujin-shuttle/latest.csv'] as $path) {
            self::assertContains($this->api('FileApi::useServerFile', $profile, ['path' => $path])['filePath'], $paths);
        }
        self::assertHas(['refused' => 'NO_FILE'], $this->api('FileApi::useServerFile', $profile, ['path' => 'in']));
    }

    public function test_a_stored_link_that_comes_to_lead_out_is_refused(): void
    {
        $this->layOutLinks();
        $profile = $this->save(['filePath' => 'latest.csv']);
        unlink("{$this->storage}/latest.csv");
        symlink("{$this->project}/secret.csv", "{$this->storage}/latest.csv");

        self::assertHas(['refused' => 'PATH_REFUSED'], $this->api('FileApi::preview', $profile));
        self::assertHas(['refused' => 'PATH_REFUSED'], $this->api('RunApi::run', $profile, [], 'user'));
        self::assertNull($this->api('ProfileApi::get', $profile)['file']);
    }

    public function test_the_folder_itself_may_be_a_link_as_in_a_deployment(): void
    {
        rename($this->storage, "{$this->project}/shared");
        symlink("{$this->project}/shared", $this->storage);

        self::assertHas(['status' => 'finished'], $this->job($this->press($this->profile(self::catalog(1)))));
    }

    public function test_a_stored_absolute_path_is_used_but_never_becomes_an_exports_target(): void
    {
        $file = $this->folder->write('erp.csv', Csv::write(self::catalog(2)));
        $profile = $this->save();
        $this->sql->execute('UPDATE fujin_profile SET file_path = ?', $file);
        $this->save(['id' => $profile, 'name' => 'Renamed', 'filePath' => $file]);
        self::assertHas(['status' => 'finished', 'processed' => 2], $this->job($this->press($profile)));

        $this->save(['id' => $profile, 'transferMode' => 'export', 'filePath' => $file]);
        self::assertHas(['status' => 'finished', 'hasExportFile' => true], $this->job($this->press($profile)));
        self::assertSame(Csv::write(self::catalog(2)), Project::read($file));
    }

    public function test_an_upload_gives_columns_and_a_preview_and_replaces_the_last_one(): void
    {
        $profile = $this->save(['columns' => [['field' => 'sku', 'alias' => 'product_number'], ['field' => 'gone']]]);
        $this->api('FileApi::upload', $profile, 'first.csv', $this->folder->write('upload', "sku\nA\n"));
        $file = $this->folder->write('upload', "SKU,stock,colour\nA,1,<b>\n");
        $attached = $this->api('FileApi::upload', $profile, '../../Größen "neu".csv', $file);

        self::assertSame(
            ['SKU' => 'product_number', 'stock' => 'stock', 'colour' => 'colour'],
            array_column($attached['columns'], 'alias', 'field'),
        );
        self::assertSame(['product_number', 'stock', null], array_column($attached['preview']['columns'], 'field'));
        self::assertHas(['rows' => [['A', '1', '<b>']], 'count' => 1, 'mode' => 'sync'], $attached['preview']);
        self::assertSame(['Größen _neu_.csv'], array_map(basename(...), glob("{$this->storage}/uploads/*/*/*")));

        $this->api('ProfileApi::delete', $profile);
        self::assertSame([], glob("{$this->storage}/uploads/*"));
    }

    public function test_an_unreadable_upload_leaves_the_old_file(): void
    {
        $profile = $this->profile(self::FEED);

        self::assertHas(
            ['refused' => 'UNREADABLE_FILE'],
            $this->api('FileApi::upload', $profile, 'a.csv', $this->folder->write('upload', '')),
        );
        self::assertSame(['feed.csv', []], [
            $this->api('ProfileApi::get', $profile)['filePath'],
            glob("{$this->storage}/uploads/*/*"),
        ]);
    }

    public function test_chunks_may_come_in_any_order_and_more_than_once(): void
    {
        $profile = $this->save();
        $total = count(str_split(self::FEED, length: 2));
        $send = fn(int $index): array => self::answer($this->startChunk($profile, $index));
        foreach ([3, 3, 0, ...range($total - 1, end: 2)] as $index) {
            self::assertFalse($send($index)['complete']);
        }
        // The last one twice at once, as when a client gives up waiting, and once more after the end.
        $last = array_map(self::answer(...), [$this->startChunk($profile, 1), $this->startChunk($profile, 1)]);

        self::assertSame([$last[0], $last[0]], [$last[1], $send(1)]);
        self::assertHas(['complete' => true, 'received' => $total], $last[0]);
        self::assertSame(self::FEED, Project::read("{$this->storage}/{$last[0]['filePath']}"));
        self::assertSame([], glob("{$this->storage}/chunks/*/*.part"));
    }

    public function test_a_wrong_chunk_is_refused_and_an_abandoned_upload_is_removed(): void
    {
        $profile = $this->save();
        foreach (['uploadId' => '../../elsewhere', 'index' => '15', 'total' => '0'] as $field => $value) {
            self::assertHas(['refused' => 'INVALID', 'field' => $field], self::answer($this->startChunk($profile, 0, [
                $field => $value,
            ])));
        }
        self::answer($this->startChunk($profile, 0));
        [$abandoned] = glob("{$this->storage}/chunks/*");
        touch($abandoned, time() - 90_000);
        self::answer($this->startChunk($profile, 0, ['uploadId' => 'another-one']));

        self::assertDirectoryDoesNotExist($abandoned);
    }

    /** @param array<string, string> $changes */
    private function startChunk(string $profile, int $index, array $changes = []): Process
    {
        $chunks = str_split(self::FEED, length: 2);
        $form = [
            'uploadId' => 'upload-1',
            'index' => "{$index}",
            'total' => (string) count($chunks),
            'fileName' => 'feed.csv',
        ];
        $file = $this->folder->write("chunk-{$index}", $chunks[$index]);

        return $this->startCall('Api\FileApi::uploadChunk', $profile, [...$form, ...$changes], $file);
    }

    private function layOutLinks(): void
    {
        mkdir("{$this->storage}/in");
        mkdir("{$this->storage}-old");
        foreach ([
            "{$this->project}/secret.csv",
            "{$this->storage}-old/secret.csv",
            "{$this->storage}/in/feed.csv",
        ] as $file) {
            file_put_contents($file, self::FEED);
        }
        $links = [
            'link.csv' => "{$this->project}/secret.csv",
            'out' => $this->project,
            'old' => "{$this->storage}-old",
            'dangling.csv' => "{$this->project}/missing.csv",
            'latest.csv' => 'in/feed.csv',
            'in/circle' => '..',
        ];
        foreach ($links as $name => $target) {
            symlink($target, "{$this->storage}/{$name}");
        }
    }
}
