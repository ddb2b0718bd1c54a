<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Shop;

use Fujin\Shuttle\Tests\Shop\Support\Browser;
use Fujin\Shuttle\Tests\Shop\Support\ShopTestCase;
use Fujin\Shuttle\Tests\Support\Csv;
use Fujin\Shuttle\Tests\Support\Project;
use Fujin\Shuttle\Tests\Support\Remote\FileServer;

/** Sources and targets, set up in the admin. */
final class PlaceTest extends ShopTestCase
{
    private const ALLOWED_HOSTS = 'FujinShuttle.config.allowedHosts';

    private ?Browser $browser = null;

    protected function setUp(): void
    {
        parent::setUp();
        $this->browser = new Browser($this->shop, $this->folder, $this->mark);
        // For the web server and the worker.
        $_ENV['FUJIN_SECRET_TEST'] = FileServer::PASSWORD;
    }

    protected function tearDown(): void
    {
        unset($_ENV['FUJIN_SECRET_TEST']);
        $this->browser?->remove();
        parent::tearDown();
    }

    public function test_a_worker_fetches_archives_and_delivers_over_sftp_and_refuses_a_half_uploaded_file(): void
    {
        $server = FileServer::of('sftp');
        file_put_contents($server->path('products-1.csv'), Csv::write([$this->product('A')]));
        touch($server->path('products-1.csv.ok'));
        file_put_contents($server->path('products-2.csv'), Csv::write([$this->product('A', ['stock' => 99])]));
        $this->folder->write('server.json', json_encode([
            'url' => "sftp://127.0.0.1:{$server->daemon->port}/~",
            ...$server->login,
        ], JSON_THROW_ON_ERROR));
        $this->shop->console('system:config:set', self::ALLOWED_HOSTS, "127.0.0.1:{$server->daemon->port}");
        try {
            $this->browser->play('fetchAndDeliver');
        } finally {
            $this->shop->console('system:config:set', self::ALLOWED_HOSTS, '');
            $this->shop->sql->execute('DELETE FROM system_config WHERE configuration_key = ?', self::ALLOWED_HOSTS);
        }

        self::assertSame(['done', 'out', 'products-2.csv'], array_map(basename(...), glob($server->path('*'))));
        $stock = array_column(Csv::read(Project::read($server->path('out/stock.csv'))), 'stock', 'product_number');
        self::assertSame('5', $stock[$this->number('A')]);
        $notifications = 'SELECT COUNT(*) FROM notification WHERE message LIKE ?';
        self::assertSame(1, (int) $this->shop->sql->value($notifications, "%{$this->mark}%half uploaded%"));
    }

    public function test_the_admin_worker_takes_a_local_file_once(): void
    {
        $folder = "{$this->shop->root}/var/fujin-shuttle";
        is_dir($folder) || mkdir($folder);
        file_put_contents("{$folder}/{$this->mark}.csv", Csv::write([$this->product('A')]));
        $this->browser->adminWorker = true;
        $this->browser->play('findNoNewFile');

        self::assertNotSame('', $this->productId('A'));
    }
}
