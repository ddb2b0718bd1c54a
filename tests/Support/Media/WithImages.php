<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Support\Media;

use Fujin\Shuttle\Tests\Support\Defaults;
use Fujin\Shuttle\Tests\Support\Project;
use Fujin\Shuttle\Tests\Support\Shop;
use Symfony\Component\Process\Process;

/** For an ImportTestCase: an image server that the settings allow, and a project folder of the test's own. */
trait WithImages
{
    private ImageServer $images;

    private string $root;

    private function setUpImages(): void
    {
        $this->images = new ImageServer();
        $this->root = $this->folder->path('shop');
        $this->console = $this->console->with(['SANDBOX_ROOT' => $this->root]);
        $this->shop->configure('FujinShuttle.config.allowedHosts', $this->images->host);
    }

    /** @after */
    protected function removeImages(): void
    {
        (new Process(['rm', '-rf', $this->root]))->mustRun();
        unset($this->images);
    }

    /** A cell with a JPEG for each name. */
    private function cell(string ...$names): string
    {
        return implode('|', array_map(fn(string $name): string => $this->images->put("/{$name}.jpg"), $names));
    }

    /** The file names in order, with a star on the cover. */
    private function gallery(string $number): string
    {
        return implode(' ', $this->sql->column("SELECT CONCAT(m.file_name, IF(p.product_media_id <=> l.id, '*', '')) FROM product p
             JOIN product_media l ON l.product_id = p.id JOIN media m ON m.id = l.media_id
             WHERE p.product_number = ? ORDER BY l.position", $number));
    }

    private function coverBytes(string $number): string
    {
        return Project::read(
            "{$this->root}/var/public/"
                . $this->sql->value(
                    'SELECT m.path FROM product p JOIN product_media l ON l.id = p.product_media_id
             JOIN media m ON m.id = l.media_id WHERE p.product_number = ?',
                    $number,
                ),
        );
    }

    /** @return list<int|string|null> one column of the imported media, by file name */
    private function imported(string $column): array
    {
        return $this->sql->column(
            "SELECT {$column} FROM media m WHERE id IN (SELECT media_id FROM fujin_media_source) ORDER BY file_name",
        );
    }

    /** @return list<string> below the project's var/, sorted */
    private function files(): array
    {
        $found = is_dir($this->root)
            ? (new Process(['find', '.', '-type', 'f'], "{$this->root}/var"))->mustRun()->getOutput()
            : '';
        $files = array_values(array_filter(explode("\n", str_replace('./', replace: '', subject: $found))));
        sort($files);

        return $files;
    }

    private function assertOnlyTheMediasFilesExist(): void
    {
        self::assertEqualsCanonicalizing(
            $this->imported("CONCAT('public/', path)"),
            preg_grep('/\.csv$/', $this->files(), PREG_GREP_INVERT),
        );
    }

    /** As the admin does it. Returns the id of the product's link. */
    private function upload(string $number, string $name, int $position = 0, int $private = 0): string
    {
        $media = $this->shop->add('media', [
            'file_name' => $name,
            'file_extension' => 'jpg',
            'mime_type' => 'image/jpeg',
            'path' => "media/ab/1/{$name}.jpg",
            'private' => $private,
            'meta_data' => json_encode(['hash' => md5(Images::jpeg("upload {$name}"))]),
        ]);
        $language = (string) hex2bin(Defaults::SYSTEM_LANGUAGE);
        $this->sql->insert('media_translation', [
            'media_id' => $media,
            'language_id' => $language,
            'alt' => " A | {$name} ",
            'created_at' => '2020-01-01',
        ]);

        return $this->shop->add('product_media', [
            'version_id' => Shop::live(),
            'product_id' => $this->sql->value('SELECT id FROM product WHERE product_number = ?', $number),
            'product_version_id' => Shop::live(),
            'media_id' => $media,
            'position' => $position,
        ]);
    }
}
