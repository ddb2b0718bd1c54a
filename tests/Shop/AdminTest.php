<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Shop;

use Fujin\Shuttle\Tests\Shop\Support\Browser;
use Fujin\Shuttle\Tests\Shop\Support\ShopTestCase;
use Fujin\Shuttle\Tests\Support\Csv;
use Fujin\Shuttle\Tests\Support\Json;
use Fujin\Shuttle\Tests\Support\Project;

/** The scenarios check what the pages show, and these tests what the shop and the downloads hold afterwards. */
final class AdminTest extends ShopTestCase
{
    private const MARKUP = '<b id=markup>bold</b>';

    private ?Browser $browser = null;

    protected function setUp(): void
    {
        parent::setUp();
        $this->browser = new Browser($this->shop, $this->folder, $this->mark);
    }

    protected function tearDown(): void
    {
        if ($this->browser !== null) {
            $this->browser->remove();
            // Too many for the DAL.
            $this->shop->sql->execute('DELETE FROM product WHERE product_number LIKE ?', $this->number('bulk%'));
        }
        parent::tearDown();
    }

    public function test_a_dropped_excel_file_is_mapped_tried_and_imported_inline(): void
    {
        $row = fn(string $key, string $stock): array => $this->change($key, [
            'Title' => "Kettle {$key}",
            'Titel' => "K\xF6nigskessel {$key}",
            'price' => '10',
            'tax_rate' => '19',
            'stock' => $stock,
            self::MARKUP => self::MARKUP,
        ]);
        $bad = array_map(
            static fn(int $n): array => $row("bad{$n}", $n === 1 ? self::MARKUP : "many{$n}"),
            range(1, end: 30),
        );
        $this->folder->write('feed.csv', Csv::write([$row('A', stock: '5'), $row('B', stock: '7'), ...$bad]));

        $this->browser->play('importInline');

        $names = 'SELECT name FROM product_translation WHERE product_id = UNHEX(?) ORDER BY name';
        self::assertSame(['Kettle A', 'Königskessel A'], $this->shop->sql->column($names, $this->productId('A')));
        self::assertSame(2, $this->products());
        self::assertSame(
            array_column($bad, 'product_number'),
            array_column($this->downloaded('errors.csv'), 'product_number'),
        );
    }

    public function test_a_suppliers_file_is_mapped_with_suggestions_rules_and_a_filter(): void
    {
        $this->folder->write('feed.csv', implode("\n", [
            'Art.-Nr.;Bezeichnung;EK;Bestand;Gewicht;Status;Lagerort',
            "{$this->number('A')};Wasserkocher;1.024,50;12;1,25;lieferbar;Nord",
            "{$this->number('B')};Teekanne;8,05;0;0,4;ausverkauft;Nord",
            "{$this->number('C')};Samowar;auf Anfrage;1;7;lieferbar;Süd",
            "{$this->number('D')};Muster;1,00;1;0,1;intern;Süd",
        ]));
        $this->browser->play('mapSupplierFile');

        $stored = $this->shop->sql->column(
            "SELECT CONCAT_WS('|', t.meta_title, JSON_EXTRACT(p.price, '$.*.gross'), p.stock, p.active, p.purchase_prices)
                FROM product p JOIN product_translation t ON t.product_id = p.id
                WHERE p.product_number LIKE ? ORDER BY p.product_number",
            $this->number('%'),
        );
        self::assertSame(['Wasserkocher, lieferbar|[1219.16]|12|1', 'Teekanne, ausverkauft|[9.58]|0|0'], $stored);
    }

    public function test_a_large_file_survives_a_lost_chunk_and_waits_for_a_worker(): void
    {
        $this->writeBulk(50_000);
        $this->browser->play('importThroughWorker');

        self::assertSame(50_000, $this->products());
    }

    public function test_the_admin_worker_imports_a_queued_file(): void
    {
        $this->writeBulk(1500);
        $this->browser->adminWorker = true;
        $this->browser->play('importThroughAdminWorker');

        self::assertSame(1500, $this->products());
    }

    public function test_stop_keeps_the_rows_that_the_page_counts(): void
    {
        $this->writeBulk(50_000);
        $output = $this->browser->play('stop');

        self::assertStringContainsString("created {$this->products()}\n", $output);
        self::assertGreaterThan(0, $this->products());
        self::assertLessThan(50_000, $this->products());
    }

    public function test_an_import_is_undone(): void
    {
        $this->import([$this->product('A')]);
        $this->folder->write('feed.csv', Csv::write([$this->product('A', ['stock' => 99]), $this->product('B')]));
        $this->browser->play('undo');

        $stocks = $this->shop->sql->pairs(
            'SELECT product_number, stock FROM product WHERE product_number LIKE ?',
            $this->number('%'),
        );
        self::assertEquals([$this->number('A') => 5], $stocks);
    }

    public function test_a_stopped_run_is_resumed_and_counts_each_row_once(): void
    {
        $this->writeBulk(6000);
        $this->browser->play('resume');

        self::assertSame([6000, []], [$this->products(), $this->pendingKinds()]);
    }

    public function test_an_export_downloads_from_its_run_and_from_the_list(): void
    {
        $this->import([$this->product('A', ['manufacturer' => "Acme {$this->mark}"]), $this->product('B')]);
        $this->browser->play('exportProducts');

        $expected = [['SKU' => $this->number('A'), 'stock' => '5']];
        self::assertSame($expected, $this->downloaded('run.csv'));
        self::assertSame($expected, $this->downloaded('list.csv'));
    }

    public function test_a_deleted_profile_returns_from_its_json_file(): void
    {
        $this->writeServerFile();
        $this->browser->play('moveProfile');

        self::assertSame("product_number,stock\n", Project::read($this->folder->path('template.csv')));
        self::assertNotSame([], $this->downloaded('example.csv'));
        $definition = Json::decode(Project::read($this->folder->path('profile.json')));
        self::assertSame("Stock {$this->mark}", $definition['name']);
        $options = $this->shop->sql->value('SELECT options FROM fujin_profile WHERE id = UNHEX(?)', $definition['id']);
        self::assertSame(['stock' => 'minus-open-orders'], Json::decode((string) $options));
    }

    public function test_a_nightly_profile_shows_its_root_keeps_its_server_file_and_names_options_as_the_form_does(): void
    {
        $this->import([$this->product('A')]);
        $this->writeServerFile([
            $this->change('A', ['weight' => '1,234']),
            $this->product('B', ['weight' => 'a --type']),
        ]);
        $this->folder->write('empty.csv', '');
        $this->folder->write('other.csv', "product_number\n");
        $this->shop->sql->execute(
            "INSERT INTO fujin_profile (id, name, data_type, transfer_mode, file_path, options, created_at)
                VALUES (UNHEX(?), ?, 'product', 'import', ?, JSON_OBJECT('parentCategoryId', ?), NOW())",
            $id = self::newId(),
            "Nightly {$this->mark}",
            "{$this->mark}.csv",
            $this->categoryId('Kitchen'),
        );
        $this->browser->play('keepServerFile');

        $path = $this->shop->sql->value('SELECT file_path FROM fujin_profile WHERE id = UNHEX(?)', $id);
        self::assertSame("{$this->mark}.csv", $path);
    }

    public function test_a_role_from_the_editor_runs_a_profile_in_german_but_cannot_edit(): void
    {
        $this->import([$this->product('A')]);
        $this->writeServerFile();
        $this->shop->sql->execute(
            "INSERT INTO fujin_profile (id, name, data_type, transfer_mode, file_path, created_at)
                VALUES (UNHEX(?), ?, 'inventory', 'import', ?, NOW())",
            self::newId(),
            "Bestand {$this->mark}",
            "{$this->mark}.csv",
        );
        $this->browser->play('grantRunning');

        $roles = $this->shop->sql->pairs(
            'SELECT LOWER(HEX(id)), privileges FROM acl_role WHERE name = ?',
            "Runner {$this->mark}",
        );
        $ours = preg_grep('/^fujin_shuttle:/', Json::decode(implode('', $roles)));
        self::assertEqualsCanonicalizing(['fujin_shuttle:run', 'fujin_shuttle:view'], $ours);

        $this->browser->restrictTo((string) array_key_first($roles), 'de-DE');
        $this->browser->play('runInGerman');

        $stock = $this->shop->sql->value('SELECT stock FROM product WHERE product_number = ?', $this->number('A'));
        self::assertSame(9, (int) $stock);

        $this->writeServerFile([$this->change('A', ['active' => 0])]);
        $tighten = "UPDATE fujin_profile SET data_type = 'product', options = JSON_OBJECT('limitsFrom', 1) WHERE name = ?";
        $this->shop->sql->execute($tighten, "Bestand {$this->mark}");
        $this->browser->play('previewInGerman');
    }

    public function test_a_limit_stops_a_run_whose_preview_shows_why_and_is_then_overridden(): void
    {
        $this->writeBulk(100);
        $this->import(Csv::read(Project::read($this->folder->path('feed.csv'))));
        $rows = array_map(fn(int $n): array => $this->change("bulk{$n}", [
            'price' => $n > 30 ? 10 : 4,
        ]), range(1, end: 100));
        $rows[0] += ['stock' => 77, 'tags' => "Sale {$this->mark}", 'description' => '<b>bold</b>'];
        $this->shop->sql->execute(
            'UPDATE product_translation SET description = ? WHERE product_id = UNHEX(?)',
            self::MARKUP,
            $this->productId('bulk1'),
        );
        $this->folder->write('feed.csv', Csv::write($rows));
        $this->browser->play('previewAndOverride');

        $actions = array_count_values(array_column($this->downloaded('changes.csv'), 'action'));
        self::assertSame(['create' => 1, 'update' => 33, 'price_fall' => 30], $actions);
        $cheap = "SELECT COUNT(*) FROM product WHERE product_number LIKE ? AND JSON_EXTRACT(price, '$.*.gross') LIKE '[4%'";
        self::assertSame(30, (int) $this->shop->sql->value($cheap, $this->number('%')));
    }

    public function test_the_pages_work_and_say_so_without_the_extension(): void
    {
        if (extension_loaded('fujin_shuttle')) {
            self::markTestSkipped('php.ini loads the extension');
        }
        $this->browser->extensionLoaded = false;
        $this->browser->play('missExtension');
    }

    private function writeBulk(int $count): void
    {
        $row = fn(int $n): array => $this->change("bulk{$n}", [
            'name' => "Kettle {$this->mark}",
            'description' => 'Holds a litre and a half.',
            'price' => '10',
            'tax_rate' => '19',
            'stock' => $n,
        ]);
        $this->folder->write('feed.csv', Csv::write(array_map($row, range(1, $count))));
    }

    /** @param ?list<array<string, int|string>> $rows */
    private function writeServerFile(?array $rows = null): void
    {
        $folder = "{$this->shop->root}/var/fujin-shuttle";
        if (!is_dir($folder)) {
            mkdir($folder);
        }
        file_put_contents("{$folder}/{$this->mark}.csv", Csv::write($rows ?? [$this->change('A', ['stock' => 9])]));
    }

    /** @return list<array<string, string>> */
    private function downloaded(string $file): array
    {
        return Csv::read(Project::read($this->folder->path($file)));
    }

    private function products(): int
    {
        $count = 'SELECT COUNT(*) FROM product WHERE product_number LIKE ?';

        return (int) $this->shop->sql->value($count, $this->number('%'));
    }
}
