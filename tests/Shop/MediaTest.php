<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Shop;

use Fujin\Shuttle\Tests\Shop\Support\ShopTestCase;
use Fujin\Shuttle\Tests\Support\Csv;
use Fujin\Shuttle\Tests\Support\Media\Images;
use Fujin\Shuttle\Tests\Support\Media\ImageServer;
use Fujin\Shuttle\Tests\Support\Result;
use Fujin\Shuttle\Tests\Support\Wait;

final class MediaTest extends ShopTestCase
{
    private const FRAME = "\0\x21\xf9\4\0\0\0\0\0\x2c\0\0\0\0\1\0\1\0\0\2\2\x44\1";

    private ImageServer $images;

    protected function setUp(): void
    {
        parent::setUp();
        $this->images = new ImageServer();
    }

    protected function tearDown(): void
    {
        unset($this->images);
        parent::tearDown();
    }

    /**
     * @testWith ["id", "native"]
     *           ["filename", "native"]
     *           ["physical_filename", "native"]
     *           ["plain", "native"]
     *           ["id", "filesaver"]
     *           ["id", "worker"]
     */
    public function test_rows_and_files_are_those_of_an_upload(string $strategy, string $mode): void
    {
        $gif = "GIF89a\1\0\1\0\x80\0\0\0\0\0\xff\xff";
        $files = [
            'jpg' => Images::jpeg('a'),
            'png' => Images::png('a'),
            'gif' => $gif . self::FRAME . self::FRAME . "\0;",
            'webp' => "RIFF\x1a\0\0\0WEBPVP8L\x0d\0\0\0\x2f\0\0\0\x10\x07\x10\x11\x11\x88\x88\xfe\x07\0",
            'svg' => Images::SVG,
            'mp4' => "\0\0\0\x18ftypmp42\0\0\0\0mp42isom\0\0\0\x08free",
        ];
        $urls = array_map(fn(string $kind): string => $this->images->put(
            "/Gr%C3%B6%C3%9Fe%20{$this->mark}.{$kind}",
            $files[$kind],
        ), array_keys($files));
        $_ENV['SHOPWARE_CDN_STRATEGY_DEFAULT'] = $strategy;
        try {
            self::assertSame(
                [],
                $this->load([$this->product('A', ['media' => implode(
                    '|',
                    $urls,
                )])], "--media-mode={$mode}")->warnings(),
            );
            $ours = $this->media();
            foreach ($ours as $media) {
                self::assertSame($files[$media['file_extension']], $this->served((string) $media['path']));
            }
            // Renaming computes the folders anew, from the same id and time. In 6.6 it drops umlauts from the rest.
            $this->shop->renameMedia(array_column($ours, 'id'), "moved {$this->mark}");
            $this->shop->renameMedia(array_column($ours, 'id'), "Größe {$this->mark}");
            $folders = static fn(array $media): array => array_map(dirname(...), array_column($media, 'path'));
            self::assertSame($folders($this->media()), $folders($ours));

            $this->made->removeMedia();
            $write = fn(string $kind): string => $this->folder->write("Größe {$this->mark}.{$kind}", $files[$kind]);
            $this->shop->uploadMedia(array_map($write, array_keys($files)));
        } finally {
            unset($_ENV['SHOPWARE_CDN_STRATEGY_DEFAULT']);
        }
        $comparable = static fn(array $row): array => [
            ...array_diff_key($row, array_flip(['id', 'created_at', 'updated_at', 'uploaded_at'])),
            'path' => preg_replace(['~/\w\w(?=/)~', '~/\d+/~'], ['/hash', '/time/'], (string) $row['path']),
        ];
        self::assertCount(6, $ours);
        self::assertSame(array_map($comparable, $this->media()), array_map($comparable, $ours));
    }

    public function test_cached_pages_show_a_new_cover_a_new_text_and_a_replaced_file(): void
    {
        $this->load([$this->product('A')]);
        $pages = ["/detail/{$this->productId('A')}", "/navigation/{$this->categoryId('Kitchen')}"];
        $steps = [
            [['cover' => $this->image('one')], 'one'],
            [['cover_alt' => "Steaming {$this->mark}"], "alt=\"Steaming {$this->mark}\""],
            [['media' => $this->image('two')], 'two'],
        ];
        foreach ($steps as [$cells, $shown]) {
            array_map($this->cached(...), $pages);
            $this->load([$this->change('A', $cells)]);
            foreach ($pages as $page) {
                self::assertStringContainsString(
                    str_contains($shown, '=') ? $shown : "{$shown}-{$this->mark}.png",
                    $this->storefront->html($page),
                );
            }
        }
        $this->assertShopwareWouldIndexTheSame();

        array_map($this->cached(...), $pages);
        $former = $this->media()[1];
        $this->load([$this->change('A', ['media' => $this->image('two', seed: 'changed')])], '--media-recheck');
        $path = (string) $this->media()[1]['path'];
        self::assertSame([$former['id'], Images::png('changed', side: 500)], [
            $this->media()[1]['id'],
            $this->served($path),
        ]);
        self::assertFileDoesNotExist("{$this->shop->root}/public/{$former['path']}");
        array_map(fn(string $page): mixed => self::assertStringContainsString(
            $path,
            $this->storefront->html($page),
        ), $pages);
    }

    public function test_a_cached_category_shows_its_new_image(): void
    {
        $this->load([$this->product('A')]);
        $route = "category/{$this->categoryId('Kitchen')}";
        self::assertNull($this->storefront->api($route)['media']);
        $this->load([[
            'category_path' => "Kitchen {$this->mark}",
            'image' => $this->image('one'),
            'image_alt' => 'Pots',
        ]], '--type=category');
        $media = $this->storefront->api($route)['media'];

        self::assertSame(["one-{$this->mark}", 'Pots', 'category'], [
            $media['fileName'],
            $media['translated']['alt'],
            $this->media()[0]['folder'],
        ]);
    }

    /**
     * @testWith ["native", "auto"]
     *           ["native", "none"]
     *           ["filesaver", "auto"]
     */
    public function test_thumbnails_come_by_the_queue_at_once_or_not_at_all(string $mode, string $reindex): void
    {
        $load = fn(string $way, string $seed = ''): Result => $this->load(
            [$this->product($way, ['media' => $this->image($way, $seed)])],
            "--media-thumbnails={$way}",
            "--media-mode={$mode}",
            "--reindex={$reindex}",
            '--media-recheck',
        );
        array_map($load, ['none', 'queued', 'sync']);
        self::assertSame(['sync'], array_keys($this->thumbnails()));

        $worker = $this->shop->start('messenger:consume', 'async');
        $this->runs[] = $worker;
        Wait::until(
            'the queue is empty',
            fn(): bool => $this->shop->sql->count("messenger_messages WHERE headers LIKE '%GenerateThumb%'") === 0,
        );
        $worker->stop();
        $first = $this->thumbnails();
        self::assertSame(['queued', 'sync'], array_keys($first));
        self::assertSame(400, getimagesizefromstring($this->served($first['queued']))[0]);

        $former = $this->served($first['sync']);
        $load('sync', seed: 'changed');
        self::assertNotSame($former, $this->served($this->thumbnails()['sync']));
        $load('queued', seed: 'changed');
        self::assertSame(['sync'], array_keys($this->thumbnails()));
        self::assertSame([], preg_grep('/thumbnails/', $this->pendingKinds()));
    }

    public function test_an_export_with_an_upload_imports_without_a_change(): void
    {
        $this->load([$this->product('A', ['media' => $this->image('fed')])]);
        $this->shop->uploadMedia([$this->folder->write("own ä {$this->mark}.png", Images::png('own'))]);
        $link = ['id' => self::newId(), 'mediaId' => $this->media()[1]['id'], 'position' => 7];
        $this->shop->upsert([
            'product' => [['id' => $this->productId('A'), 'media' => [$link], 'coverId' => $link['id']]],
        ]);
        $rows = Csv::read($this->shop->console(
            'fujin:shuttle:export',
            '-',
            '--quiet',
            "--category=Kitchen {$this->mark}",
        ));
        $this->images->takeRequests();

        $cover = $this->storefront->api("product/{$this->productId('A')}")['product']['cover']['media']['url'];
        self::assertSame(
            rawurldecode(parse_url($cover, PHP_URL_PATH)),
            rawurldecode(parse_url($rows[0]['cover'], PHP_URL_PATH)),
        );
        $result = $this->load($rows);
        self::assertSame([['unchanged' => 1], [], []], [
            $result->counts(),
            $result->warnings(),
            $this->images->takeRequests(),
        ]);
    }

    /**
     * @testWith ["native"]
     *           ["worker"]
     */
    public function test_a_run_that_is_killed_before_its_commit_heals(string $mode): void
    {
        [$sql, $rows] = [$this->shop->sql, [$this->product('A', ['media' => $this->image('one')])]];
        $files = fn(): array => glob("{$this->shop->root}/public/media/*/*/*/*/*{$this->mark}*");
        $gate = $this->shop->connect();
        $gate->execute('DO GET_LOCK(?, 0)', $this->mark);
        $sql->pdo->exec(
            "CREATE TRIGGER {$this->mark} BEFORE INSERT ON fujin_media_source FOR EACH ROW SET @held = GET_LOCK('{$this->mark}', 60)",
        );
        try {
            $run = $this->start($rows, "--allow-host={$this->images->host}", "--media-mode={$mode}");
            Wait::until(
                'the run is at the gate',
                static fn(): bool => (
                    $sql->value(
                        "SELECT 1 FROM information_schema.processlist WHERE state = 'User lock' AND db = DATABASE()",
                    ) !== null
                ),
            );
            $run->stop(timeout: 0);
        } finally {
            $gate->execute('DO RELEASE_LOCK(?)', $this->mark);
            $sql->pdo->exec("DROP TRIGGER {$this->mark}");
        }
        self::assertCount(1, $files());

        $this->load($rows, "--media-mode={$mode}");
        self::assertSame(["one-{$this->mark}"], array_column($this->media(), 'file_name'));
        self::assertSame(["{$this->shop->root}/public/{$this->media()[0]['path']}"], $files());
        self::assertSame([], $this->pendingKinds());
        $this->assertShopwareWouldIndexTheSame();
    }

    /** @param list<array<string, int|string>> $rows */
    private function load(array $rows, string ...$options): Result
    {
        return $this->import($rows, "--allow-host={$this->images->host}", ...$options);
    }

    private function image(string $name, string $seed = ''): string
    {
        return $this->images->put("/{$name}-{$this->mark}.png", Images::png($seed === '' ? $name : $seed, side: 500));
    }

    private function served(string $path): string
    {
        return $this->storefront->html('/' . implode('/', array_map(rawurlencode(...), explode('/', $path))));
    }

    /** @return list<array<string, int|string|null>> */
    private function media(): array
    {
        return $this->shop->sql->rows(
            "SELECT m.*, LOWER(HEX(m.id)) AS id, d.entity AS folder,
                (SELECT GROUP_CONCAT(HEX(language_id), COALESCE(alt, '-'), COALESCE(title, '-')) FROM media_translation WHERE media_id = m.id) AS texts
             FROM media m LEFT JOIN media_folder f ON f.id = m.media_folder_id LEFT JOIN media_default_folder d ON d.id = f.default_folder_id
             WHERE file_name LIKE ? ORDER BY file_name, file_extension",
            "%{$this->mark}%",
        );
    }

    /** @return array<string, string> the path of the smallest, by the start of its image's name */
    private function thumbnails(): array
    {
        return $this->shop->sql->pairs(
            "SELECT SUBSTRING_INDEX(m.file_name, '-', 1), t.path FROM media m JOIN media_thumbnail t ON t.media_id = m.id
             WHERE m.file_name LIKE ? AND t.width = 400 ORDER BY 1",
            "%{$this->mark}%",
        );
    }
}
