<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Platform\Media;

use Fujin\Shuttle\Tests\Support\ImportTestCase;
use Fujin\Shuttle\Tests\Support\Media\Images;
use Fujin\Shuttle\Tests\Support\Media\ImageServer;
use Fujin\Shuttle\Tests\Support\Media\WithImages;

/** What a feed may name, and what it may not. */
final class SourceTest extends ImportTestCase
{
    use WithImages;

    protected function setUp(): void
    {
        parent::setUp();
        $this->setUpImages();
    }

    public function test_a_private_host_needs_to_be_allowed_and_the_flag_adds_to_the_setting(): void
    {
        $other = new ImageServer();
        $rows = [self::newProduct('A', ['media' => "{$other->put('/b.jpg')}|{$this->cell('a')}"])];

        self::assertStringContainsString(
            "--allow-host={$other->host}",
            $this->import($rows, '--dry-run')->onlyWarning(),
        );
        self::assertStringContainsString('is not a public address', $this->import($rows)->onlyWarning());
        self::assertSame(['a*', []], [$this->gallery('A'), $other->takeRequests()]);

        $rows[0]['media'] .= "|{$this->cell('c')}";
        $this->import($rows, '--allow-host=pim.invalid', "--allow-host={$other->host}");
        self::assertSame('b* a c', $this->gallery('A'));
    }

    public function test_a_proxy_of_the_environment_is_not_used(): void
    {
        $proxy = new ImageServer();
        $variables = array_fill_keys(['http_proxy', 'HTTP_PROXY', 'ALL_PROXY'], $proxy->url(''));
        $this->console = $this->console->with([...$variables, 'no_proxy' => '', 'NO_PROXY' => '']);
        $byName = str_replace('127.0.0.1', replace: 'localhost', subject: $this->cell('b'));

        self::assertStringContainsString(
            'localhost is not a public',
            $this->create('A', ['media' => "{$this->cell('a')}|{$byName}"])->onlyWarning(),
        );
        self::assertSame([[], ['/a.jpg']], [$proxy->takeRequests(), $this->images->takeRequests()]);
    }

    public function test_what_is_no_image_or_too_large_is_not_stored(): void
    {
        $refused = [
            'is text/html' => '<!DOCTYPE html><html>Not found</html>',
            'could run a script' => str_replace('<circle', replace: '<circle onload="1"', subject: Images::SVG),
            'limit of 1 MB' => str_pad(Images::jpeg('large'), length: 1_000_001),
        ];
        $urls = array_map(fn(string $bytes): string => $this->images->put(
            '/' . md5($bytes) . '.jpg',
            $bytes,
        ), $refused);
        $cell = implode('|', [...$urls, $this->images->put('/logo', Images::SVG)]);
        $warnings = $this->import([self::newProduct('A', ['media' => $cell])], '--media-max-size=1')->warnings();

        array_map(self::assertStringContainsString(...), array_keys($refused), $warnings);
        self::assertSame(['svg'], $this->imported('file_extension'));
        $this->assertOnlyTheMediasFilesExist();
    }

    public function test_a_path_stays_below_the_plugins_folder(): void
    {
        $folder = "{$this->root}/var/fujin-shuttle";
        mkdir("{$folder}/images", recursive: true);
        file_put_contents("{$folder}/images/a.png", Images::png('a'));
        file_put_contents("{$this->root}/var/outside.png", Images::png('outside'));
        symlink("{$this->root}/var/outside.png", "{$folder}/link.png");
        $refused = [
            '../outside.png',
            "{$this->root}/var/outside.png",
            'link.png',
            "file://{$folder}/images/a.png",
            'images',
            'b.png',
        ];
        $rows = [self::newProduct('A', ['media' => implode('|', [
            ...$refused,
            'images/a.png',
            "{$folder}/images/a.png",
        ])])];

        self::assertSameSize($refused, $this->import($rows)->warnings());
        self::assertSame(['a*', 'images/a.png'], [$this->gallery('A'), $this->export()[0]['media']]);
        $this->assertUnchangedBy($rows, '--media-recheck');

        file_put_contents("{$folder}/images/a.png", Images::jpeg('a'));
        $this->import($rows, '--media-recheck');
        self::assertSame([Images::jpeg('a'), ['jpg']], [$this->coverBytes('A'), $this->imported('file_extension')]);
        self::assertFileExists("{$folder}/images/a.png");
    }

    public function test_a_blank_text_keeps_its_place_in_json_and_xml(): void
    {
        $this->create('A', ['media' => $this->cell('a', 'b')]);
        $this->import('<all><it><product_number>A</product_number><media_alt><t/><t>Bee</t></media_alt></it></all>');

        self::assertSame('|Bee', $this->export()[0]['media_alt']);
        $this->assertUnchangedBy($this->exportText('--format=jsonl'));
    }

    public function test_a_login_is_neither_shown_nor_stored(): void
    {
        $this->images->put('/a.jpg');
        $host = "user:hush@{$this->images->host}";
        $result = $this->create('A', [
            'media' => "http://{$host}/a.jpg|http://{$host}/b.jpg?key=hush|ftp://{$host}/|http://{$host}x/",
        ]);

        self::assertSame(['a*', 3], [$this->gallery('A'), count($result->warnings())]);
        self::assertStringNotContainsString('hush', $result->output . $this->exportText());
        $this->assertUnchangedBy([['product_number' => 'A', 'media' => "http://user:new@{$this->images->host}/a.jpg"]]);
    }

    public function test_without_downloads_known_images_are_still_linked_and_none_is_removed(): void
    {
        $this->import([
            self::newProduct('A', ['media' => $this->cell('a')]),
            self::newProduct('B', ['media' => $this->cell('b')]),
        ]);
        $this->images->takeRequests();
        $result = $this->update('B', ['media' => $this->cell('a', 'new')], '--no-media-download');

        self::assertStringContainsString('mediaDownload is off', $result->onlyWarning());
        self::assertSame(['b* a', []], [$this->gallery('B'), $this->images->takeRequests()]);
    }

    public function test_a_deleted_media_is_loaded_again_and_fujins_stored_mode_works(): void
    {
        $this->shop->configure('FujinShuttle.config.mediaImportMode', 'raw');
        $this->create('A', ['media' => $this->cell('a')]);
        $this->sql->execute('DELETE FROM media');

        self::assertSame([['updated' => 1], 'a*'], [
            $this->create('A', ['media' => $this->cell('a')])->counts(),
            $this->gallery('A'),
        ]);
    }

    public function test_the_last_repeat_of_a_product_decides_and_a_rerun_writes_nothing(): void
    {
        $rows = [
            self::newProduct('A', ['media' => $this->cell('a', 'b')]),
            self::newProduct('A', ['media' => $this->cell('c', 'b')]),
        ];
        $this->import($rows);

        self::assertSame('c* b', $this->gallery('A'));
        $this->assertUnchangedBy($rows);
    }

    /**
     * @testWith ["--mode=create"]
     *           ["--set-on-create=media"]
     */
    public function test_a_product_counts_as_new_until_it_has_its_images(string $option): void
    {
        $this->create('OLD');
        $import = fn(string $cell): mixed => $this->import([
            self::newProduct('OLD', ['media' => $cell]),
            self::newProduct('A', ['media' => $cell]),
        ], $option);
        $import($this->images->url('/late.jpg'));
        $import($this->cell('late'));
        $import($this->cell('other'));

        self::assertSame(['', 'late*', 0], [
            $this->gallery('OLD'),
            $this->gallery('A'),
            $this->sql->count('fujin_media_due'),
        ]);
    }

    /**
     * @testWith ["--allow-host=http://pim.invalid/", "--allow-host"]
     *           ["--media-connections=65", "between 1 and 64"]
     *           ["--media-thumbnails=later", "later"]
     */
    public function test_a_wrong_option_ends_the_run_before_a_write(string $option, string $named): void
    {
        $this->importWithoutWrites(self::catalog(1), $option)->expectFailure($named);
    }
}
