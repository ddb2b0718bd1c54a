<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Import\Media;

use Fujin\Shuttle\Tests\Support\ImportTestCase;
use Fujin\Shuttle\Tests\Support\Media\Images;
use Fujin\Shuttle\Tests\Support\Media\WithImages;
use Fujin\Shuttle\Tests\Support\Result;

final class GalleryTest extends ImportTestCase
{
    use WithImages;

    protected function setUp(): void
    {
        parent::setUp();
        $this->setUpImages();
    }

    /** @see https://github.com/shopware/shopware/issues/14068 */
    public function test_a_source_is_loaded_once_and_files_of_one_name_stay_apart(): void
    {
        $sources = ['A' => '/x/cover.jpg', 'B' => '/x/cover.jpg', 'C' => '/y/cover.jpg'];
        $row = fn(string $number): array => self::newProduct($number, [
            'cover' => $this->images->put($sources[$number]),
        ]);
        $rows = array_map($row, array_keys($sources));
        $result = $this->import($rows);

        self::assertSame([['created' => 3], ['media' => 2]], [$result->counts(), $result->get('references')]);
        self::assertSame(['/x/cover.jpg', '/y/cover.jpg'], $this->images->takeRequests());
        self::assertCount(2, array_unique($this->imported('file_name')));
        foreach ($sources as $number => $source) {
            self::assertSame(Images::jpeg($source), $this->coverBytes($number));
        }
        $this->assertOnlyTheMediasFilesExist();
        $this->assertUnchangedBy($rows);
        self::assertSame([], $this->images->takeRequests());
    }

    /** @see https://github.com/shopware/shopware/issues/10589 */
    public function test_the_content_tells_the_type_and_a_dead_link_costs_only_a_warning(): void
    {
        $this->create('B', ['media' => $this->cell('old')]);
        $rows = [
            self::newProduct('A', ['media' => $this->images->put('/img?id=7')]),
            self::newProduct('B', [
                'stock' => 9,
                'media' => $this->images->url('/gone.jpg') . "|{$this->cell('more')}",
            ]),
        ];
        $warning = $this->import($rows)->onlyWarning();

        self::assertSame("row 3, media: \"{$this->images->url('/gone.jpg')}\" answers 404 Not Found", $warning);
        self::assertSame(
            'img.jpg image/jpeg 1000',
            $this->imported("CONCAT(file_name, '.', file_extension, ' ', mime_type, ' ', file_size)")[0],
        );
        self::assertSame([9, 'old* more'], [$this->all('stock')['B'], $this->gallery('B')]);
        $this->assertUnchangedBy($rows);

        $this->images->put('/gone.jpg');
        self::assertSame(['updated' => 1, 'unchanged' => 1], $this->import($rows)->counts());
        self::assertSame('gone* more', $this->gallery('B'));
    }

    /** @see https://github.com/shopware/shopware/issues/6390 */
    public function test_a_dry_run_loads_and_writes_nothing_and_counts_as_the_run_does(): void
    {
        $this->import(self::catalog(2));
        $rows = [
            self::newProduct('P-0001', ['media' => $this->cell('a', 'b')]),
            self::newProduct('P-0002'),
            self::newProduct('N', ['categories' => 'New', 'media' => $this->cell('b')]),
            self::newProduct('X', ['stock' => 'abc', 'media' => $this->cell('x')]),
        ];
        $dry = $this->importWithoutWrites($rows, '--dry-run')->expect(Result::BAD_ROWS);
        self::assertSame([[], []], [$this->images->takeRequests(), $this->files()]);

        $real = $this->tryImport($rows);
        self::assertSame(['created' => 1, 'updated' => 1, 'unchanged' => 1, 'failed' => 1], $real->counts());
        self::assertSame([$real->counts(), $real->get('references')], [$dry->counts(), $dry->get('references')]);
        self::assertSame(['/a.jpg', '/b.jpg'], $this->images->takeRequests());
    }

    public function test_a_cell_orders_and_replaces_what_was_imported_and_spares_uploads(): void
    {
        $this->create('A', ['media' => $this->cell('a', 'b')]);
        $this->upload('A', 'own', position: 5);
        $steps = [
            [['media' => $this->cell('c', 'a')], [], 'c* a own'],
            [['cover' => $this->cell('a')], [], 'c a* own'],
            [['media' => $this->cell('d')], ['--lists=add'], 'c a* own d'],
            [['media' => $this->cell('d'), 'cover' => $this->cell('b')], [], 'b* d own'],
            [['cover' => '__CLEAR__'], [], 'b d own'],
            [['media' => $this->cell('d')], [], 'd* own'],
            [['media' => '__CLEAR__'], [], ''],
        ];
        foreach ($steps as [$cells, $options, $expected]) {
            self::assertSame(['updated' => 1], $this->update('A', $cells, ...$options)->counts());
            self::assertSame($expected, $this->gallery('A'));
        }
        self::assertSame([['A' => null], ['A' => null]], [$this->all('product_media_id'), $this->all('cover')]);
        self::assertSame(['a', 'b', 'c', 'd'], $this->imported('file_name'));
    }

    public function test_a_variant_inherits_images_until_it_has_its_own(): void
    {
        $variant = static fn(string $size): array => [
            'product_number' => $size,
            'parent_product_number' => 'A',
            'variant_options' => "Size:{$size}",
        ];
        $this->import([self::newProduct('A'), $variant('L'), $variant('M')]);
        $this->sql->execute('DELETE FROM fujin_pending_work');
        $this->import([
            ['product_number' => 'A', 'media' => $this->cell('a')],
            ['product_number' => 'M', 'media' => $this->cell('m')],
        ]);

        [$ids, $covers] = [$this->all('id'), $this->all('product_media_id')];
        self::assertSame(['A' => $ids['A'], 'L' => $ids['A'], 'M' => $ids['M']], $this->all('media'));
        self::assertSame(['A' => $covers['A'], 'L' => $covers['A'], 'M' => $covers['M']], $this->all('cover'));
        self::assertSame(['a*', '', 'm*'], array_map($this->gallery(...), ['A', 'L', 'M']));
        $owed = $this->sql->column("SELECT DISTINCT SUBSTRING_INDEX(kind, ':', 1) FROM fujin_pending_work");
        self::assertSame([], array_diff(['derived_products', 'queued_thumbnails'], $owed));
    }

    public function test_texts_follow_the_order_of_the_images_and_the_last_row_has_the_say(): void
    {
        $rows = [
            self::newProduct('A', [
                'media' => $this->cell('a', 'b', 'c'),
                'media_alt' => 'One||Three \| 3',
                'media_title.de-DE' => '|Zwei',
            ]),
            self::newProduct('B', ['cover' => $this->cell('a'), 'cover_alt' => 'First']),
        ];
        $texts = fn(string $column): array => $this->imported(
            "(SELECT MAX({$column}) FROM media_translation WHERE media_id = m.id)",
        );
        $this->import($rows, '--batch-size=1');

        self::assertSame([
            ['First', null,   'Three | 3'],
            [null,    'Zwei', null],
        ], [$texts('alt'), $texts('title')]);
        $this->assertUnchangedBy($rows);

        $result = $this->update('A', ['media_alt' => '__CLEAR__|Two|' . str_repeat('x', times: 256) . '|Four']);
        self::assertSame([['updated' => 1], [null, 'Two', 'Three | 3']], [$result->counts(), $texts('alt')]);
        self::assertMatchesRegularExpression('/limit is 255.*"Four" has no image/', implode(' ', $result->warnings()));
    }

    public function test_an_export_imports_without_a_write_or_a_download(): void
    {
        $this->import([
            self::newProduct('A', [
                'media' => $this->cell('a', 'b'),
                'cover' => $this->cell('b'),
                'media_alt' => '|Bee',
            ]),
            self::newProduct('B'),
        ]);
        $this->upload('A', 'Größe 1', position: 1);
        $this->upload('B', 'uncovered');
        $this->upload('B', 'hidden', private: 1);
        $this->images->takeRequests();

        $exported = $this->export('--columns=media,cover,media_alt');
        self::assertEqualsCanonicalizing(
            [...explode('|', $this->cell('a', 'b')), 'http://localhost/media/ab/1/Gr%C3%B6%C3%9Fe%201.jpg'],
            explode('|', $exported[0]['media']),
        );
        self::assertSame(
            [
                'product_number' => 'B',
                'media' => 'http://localhost/media/ab/1/uncovered.jpg',
                'cover' => '',
                'media_alt' => 'A \| uncovered',
            ],
            $exported[1],
        );
        $this->assertUnchangedBy($this->exportText('--locales=all'));
        $this->assertUnchangedBy($this->exportText('--columns=media'));

        self::assertSame([], $this->create('C', ['media' => $exported[1]['media']])->warnings());
        self::assertSame(['uncovered*', []], [$this->gallery('C'), $this->images->takeRequests()]);
    }

    public function test_an_upload_of_the_same_bytes_is_not_doubled_and_keeps_its_name_to_itself(): void
    {
        $this->create('A');
        $this->shop->editProduct('A', ['product_media_id' => $this->upload('A', 'own')]);
        $twin = $this->images->put('/twin.jpg', Images::jpeg('upload own'));

        self::assertSame(['unchanged' => 1], $this->update('A', ['media' => $twin])->counts());
        $this->update('A', ['media' => $this->cell('OWN')]);
        self::assertMatchesRegularExpression('/^own\* OWN_\w{10}$/', $this->gallery('A'));
    }

    public function test_a_recheck_replaces_a_changed_image_under_its_id(): void
    {
        $rows = [
            self::newProduct('A', ['media' => $this->cell('a')]),
            self::newProduct('B', ['media' => $this->cell('b')]),
        ];
        $this->import($rows);
        $ids = $this->imported('id');
        $this->images->takeRequests();
        $this->assertUnchangedBy($rows, '--media-recheck');
        self::assertSame(['/a.jpg', '/b.jpg', 'not modified', 'not modified'], $this->images->takeRequests());

        $this->images->put('/a.jpg', Images::jpeg('new'));
        $this->assertUnchangedBy($rows);
        self::assertSame(['updated' => 1, 'unchanged' => 1], $this->import($rows, '--media-recheck')->counts());
        self::assertSame([$ids, 'a*', Images::jpeg('new')], [
            $this->imported('id'),
            $this->gallery('A'),
            $this->coverBytes('A'),
        ]);
        $this->assertOnlyTheMediasFilesExist();
        $owed = $this->sql->column('SELECT kind FROM fujin_pending_work');
        self::assertSame([], array_diff(['stale_thumbnails', 'product_pages'], $owed));
    }

    public function test_a_category_has_one_image(): void
    {
        $image = fn(): array => $this->sql->column(
            'SELECT file_name FROM category c JOIN media m ON m.id = c.media_id',
        );
        $row = ['category_path' => 'Hats', 'name' => 'Caps', 'image' => $this->cell('a'), 'image_alt' => 'A | hat'];
        self::assertSame(['created' => 1], $this->import([$row], '--type=category')->counts());
        $exported = $this->export('--type=category', '--columns=image,image_alt');
        self::assertSame([['a'], ['Caps', $row['image'], 'A | hat']], [$image(), array_values($exported[0])]);
        $this->assertUnchangedBy($this->exportText('--type=category'), '--type=category');

        $this->assertUnchangedBy(
            [['category_path' => 'Caps', 'image' => $this->images->url('/gone')]],
            '--type=category',
        );
        $this->import([['category_path' => 'Caps', 'image' => '__CLEAR__']], '--type=category');
        self::assertSame([], $image());
    }
}
