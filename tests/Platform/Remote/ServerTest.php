<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Platform\Remote;

use Fujin\Shuttle\Tests\Support\Remote\Daemon;
use Fujin\Shuttle\Tests\Support\Remote\FileServer;
use Fujin\Shuttle\Tests\Support\Wait;

/** Against OpenSSH, vsftpd, nginx and SeaweedFS. */
final class ServerTest extends RemoteTestCase
{
    private const EXPORT = "product_number,stock\nA,2\n";

    private static ?FileServer $bucket = null;

    /** SeaweedFS holds writes back for its first 15 seconds, which pass during the other tests. */
    public static function setUpBeforeClass(): void
    {
        parent::setUpBeforeClass();
        self::$bucket = Daemon::isAvailable('weed') ? FileServer::of('s3') : null;
    }

    public static function tearDownAfterClass(): void
    {
        self::$bucket = null;
        parent::tearDownAfterClass();
    }

    /**
     * @testWith ["sftp"]
     *           ["ftp"]
     *           ["ftps"]
     */
    public function test_a_folder_is_a_source_and_a_target(string $kind): void
    {
        $server = $this->serve($kind);
        self::put($server->path('Köln 1.csv'), self::feed(2), age: 60);
        $profile = $this->importer($server->place('*.csv', ['marker' => '.ok', 'archive' => 'done/2027']));
        $this->assertFails($profile, 'has Köln 1.csv, which may be half uploaded');

        self::put($server->path('Köln 1.csv.ok'), content: '');
        self::assertHas(['fileName' => 'Köln 1.csv'], $this->finish($profile));
        self::assertSame(['A' => 2], $this->all('stock'));
        self::assertSame(['done'], self::names($server->path('')));
        self::assertSame(
            [self::feed(2)],
            array_map(file_get_contents(...), glob($server->path('done/2027/*-Köln 1.csv'))),
        );

        $export = $this->exporter($server->place('out/stock.csv', ['marker' => '.ok']));
        self::assertSame([], $this->listed($export));
        self::put($server->path('out/stock.csv'), content: 'yesterday');
        $this->finish($export);
        self::assertSame(['stock.csv', 'stock.csv.ok'], self::names($server->path('out')));
        self::assertStringEqualsFile($server->path('out/stock.csv'), self::EXPORT);

        $this->assertLoginIsChecked($profile, 'cannot log in');
        $server->daemon->stop();
        $this->assertFails($profile, 'cannot be reached: Connection refused');
    }

    /**
     * @testWith ["http"]
     *           ["https"]
     */
    public function test_a_link_is_a_source_and_a_target(string $kind): void
    {
        $server = $this->serve($kind);
        self::put($server->path('feed.csv'), self::feed(2));
        $profile = $this->importer($server->place('feed.csv', ['marker' => '.ok']));
        $this->assertFails($profile, 'has feed.csv, which may be half uploaded');

        self::put($server->path('feed.csv.ok'), content: '', age: 60);
        self::assertSame(['waiting feed.csv'], $this->listed($profile));
        self::put($server->path('feed.csv.ok'), content: '');
        $this->finish($profile);
        self::assertSame(['taken feed.csv'], $this->listed($profile));

        $this->finish($this->exporter($server->place('out/{date}.csv')));
        self::assertSame([self::EXPORT], array_map(file_get_contents(...), glob($server->path('out/2???-??-??.csv'))));

        $this->assertLoginIsChecked($profile, 'answers 401');
        $server->daemon->stop();
        $this->assertFails($profile, 'cannot be reached: Connection refused');
    }

    /**
     * @testWith ["sftp", "its host key is unknown"]
     *           ["ftps", "its certificate (self-signed certificate) is unknown"]
     */
    public function test_an_unknown_server_is_trusted_only_by_its_fingerprint(string $kind, string $reason): void
    {
        $server = $this->serve($kind);
        unset($this->environment['SSL_CERT_FILE']);
        $test = fn(?string $fingerprint): array => $this->api('PlaceApi::test', [
            'options' => ['source' => $server->place('*', ['fingerprint' => $fingerprint])],
        ]);
        $right =
            $server->login['fingerprint']
            ?? explode(
                '=',
                trim($server->daemon->run(...explode(
                    ' ',
                    string: 'openssl x509 -noout -fingerprint -sha256 -in tls.pem',
                ))),
            )[1];

        $unknown = $test(null);
        self::assertStringContainsString($reason, $unknown['error']);
        self::assertSame($right, $unknown['fingerprint']);
        self::assertStringContainsString(
            "has the fingerprint {$right}, not SHA256:other",
            $test('SHA256:other')['error'],
        );
        self::assertNull($test($right)['error']);
    }

    /**
     * @testWith ["https"]
     *           ["ftps"]
     */
    public function test_a_trusted_certificate_for_another_name_is_refused(string $kind): void
    {
        $server = $this->serve($kind);
        $this->shop->configure('FujinShuttle.config.allowedHosts', "localhost:{$server->daemon->port}");
        $url = str_replace('127.0.0.1', replace: 'localhost', subject: "{$server->url}/feed.csv");
        $test = $this->api('PlaceApi::test', ['options' => ['source' => ['url' => $url]]]);

        self::assertStringContainsString('hostname mismatch', $test['error']);
    }

    public function test_sftp_takes_a_password_any_host_key_and_a_path_from_the_home_folder(): void
    {
        $server = $this->serve('sftp');
        self::put($server->path('feed.csv'), self::feed(2));
        $url = "sftp://shop@127.0.0.1:{$server->daemon->port}/~/feed.csv";
        $second = explode(' ', $server->daemon->run('ssh-keygen', '-l', '-f', 'second.pub'))[1];
        $login = ['user' => null, 'privateKey' => null, 'fingerprint' => $second];
        $profile = $this->importer($server->place('', ['url' => $url, ...$login]));

        self::assertSame(['new feed.csv'], $this->listed($profile));
        $this->assertLoginIsChecked($profile, 'cannot log in');
    }

    public function test_a_download_shows_its_progress_and_can_be_stopped(): void
    {
        $server = $this->serve('http');
        self::put($server->path('slow.csv'), str_repeat(self::feed(1), times: 100_000));
        $job = $this->press($this->importer($server->place('slow.csv')));
        $worker = $this->startWorker($job);
        $loaded = "SELECT JSON_EXTRACT(stats, '$.phaseDone') FROM fujin_job WHERE phase = 'fetching'";
        Wait::until('the heartbeat tells of bytes', fn(): bool => (int) $this->sql->value($loaded) > 0);
        $this->api('JobApi::stop', $job);
        self::answer($worker);

        self::assertHas(['status' => 'stopped', 'processed' => 0], $this->job($job));
        self::assertSame([], self::names("{$this->storage}/jobs"));
    }

    public function test_a_bucket_is_a_target_and_a_source(): void
    {
        $server = $this->serve(self::$bucket ?? 's3');
        $this->create('A', ['stock' => 2]);
        $this->finish($this->exporter($server->place('in/Köln +1.csv')));
        $profile = $this->importer($server->place('in/*.csv', ['marker' => '.ok', 'archive' => '../done']));
        $this->assertFails($profile, 'has Köln +1.csv, which may be half uploaded');

        $this->finish($this->exporter($server->place('in/Köln +1.csv', ['marker' => '.ok'])));
        $this->update('A', ['stock' => 7]);
        $this->finish($profile);
        self::assertSame(['A' => 2], $this->all('stock'));
        self::assertSame([], $this->listed($this->importer($server->place('in/*'))));
        $archived = $this->api('PlaceApi::test', ['options' => ['source' => $server->place('done/*-Köln +1.csv')]]);
        self::assertSame([strlen(self::EXPORT)], array_column($archived['files'], 'size'));

        $this->assertLoginIsChecked($profile, 'SignatureDoesNotMatch');
        $server->daemon->stop();
        $this->assertFails($profile, 'cannot be reached: Connection refused');
    }

    private function assertLoginIsChecked(string $profile, string $reason): void
    {
        $right = $this->environment;
        $this->environment['FUJIN_SECRET_TEST'] = 'c0rrect, but not quite';
        $error = (string) $this->api('PlaceApi::test', ['id' => $profile])['error'];
        self::assertStringContainsString($reason, $error);
        self::assertStringNotContainsString('c0rrect', $error);
        $this->environment = $right;
    }
}
