<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Platform;

use Fujin\Shuttle\Tests\Support\Certificates;
use Fujin\Shuttle\Tests\Support\Console;
use Fujin\Shuttle\Tests\Support\Database;
use Fujin\Shuttle\Tests\Support\Engine;
use Fujin\Shuttle\Tests\Support\Folder;
use Fujin\Shuttle\Tests\Support\Result;
use Fujin\Shuttle\Tests\Support\Schema;
use Fujin\Shuttle\Tests\Support\Server;
use PHPUnit\Framework\TestCase;

/** The ways to reach a database, on a server of its own. Each account can log in by only one of them. */
final class ConnectionTest extends TestCase
{
    private const TELLTALE = 'Sesame';
    private const PASSWORD = self::TELLTALE . ' p@ss:/#?%41+';

    private static Folder $folder;
    private static Database $database;

    public static function setUpBeforeClass(): void
    {
        self::$folder = new Folder();
        $certificates = new Certificates(self::$folder);
        $certificates->authority('ca');
        $certificates->authority('other-ca');
        $certificates->issue('server', 'server', 'ca');
        $certificates->issue('client', 'client', 'ca');

        self::$database = Server::start(
            'connections',
            '--socket=' . self::$folder->path('socket'),
            '--ssl-ca=' . self::$folder->path('ca.pem'),
            '--ssl-cert=' . self::$folder->path('server.pem'),
            '--ssl-key=' . self::$folder->path('server.key'),
        )->createDatabase(Schema::compact());

        $accounts = [
            'plain@127.0.0.1' => '',
            'socket@localhost' => '',
            'tls@127.0.0.1' => 'REQUIRE SSL',
            'certified@127.0.0.1' => 'REQUIRE X509',
            'single@127.0.0.1' => 'WITH MAX_USER_CONNECTIONS 1',
        ];
        foreach ($accounts as $account => $limits) {
            self::$database->sql->execute(
                'GRANT ALL ON ' . self::$database->name . ".* TO {$account} IDENTIFIED BY ? {$limits}",
                self::PASSWORD,
            );
        }
    }

    protected function setUp(): void
    {
        self::$database->sql->execute('DELETE FROM product');
        self::certifyServer('server', 'IP:127.0.0.1');
    }

    public function test_a_password_is_percent_decoded(): void
    {
        self::assertImports(self::url('plain'));
    }

    public function test_a_socket_comes_from_the_url(): void
    {
        self::assertImports(
            self::url('socket', address: 'localhost') . '?unix_socket=' . self::$folder->path('socket'),
        );
    }

    public function test_tls_trusts_the_shops_own_authority(): void
    {
        self::assertImports(self::url('tls'), ['DATABASE_SSL_CA' => self::$folder->path('ca.pem')]);
    }

    public function test_tls_presents_a_client_certificate(): void
    {
        self::assertImports(
            self::url('certified'),
            [
                'DATABASE_SSL_CA' => self::$folder->path('ca.pem'),
                'DATABASE_SSL_CERT' => self::$folder->path('client.pem'),
                'DATABASE_SSL_KEY' => self::$folder->path('client.key'),
            ],
        );
    }

    public function test_a_server_from_another_authority_is_refused_unless_verifying_is_off(): void
    {
        $wrongAuthority = ['DATABASE_SSL_CA' => self::$folder->path('other-ca.pem')];

        self::assertFailsWithoutThePassword(self::import(self::url('tls'), $wrongAuthority), 'database');
        self::assertImports(self::url('tls'), $wrongAuthority + ['DATABASE_SSL_DONT_VERIFY_SERVER_CERT' => '1']);
    }

    public function test_the_engine_verifies_the_server_itself(): void
    {
        self::assertSame('finished', self::runEngine('127.0.0.1', 'ca.pem'));
        self::assertStringStartsWith('DatabaseException: ', self::runEngine('127.0.0.1', 'other-ca.pem'));
    }

    public function test_a_host_name_may_match_the_common_name_alone(): void
    {
        self::certifyServer('localhost');
        self::assertSame('finished', self::runEngine('localhost', 'ca.pem'));

        self::certifyServer('another-host');
        self::assertStringStartsWith('DatabaseException: ', self::runEngine('localhost', 'ca.pem'));
    }

    /** PDO accepts such a certificate, so the refusal must say what to change. */
    public function test_an_address_in_the_common_name_alone_is_refused_with_the_remedy(): void
    {
        self::certifyServer('127.0.0.1');
        $result = self::import(self::url('tls'), ['DATABASE_SSL_CA' => self::$folder->path('ca.pem')]);

        self::assertFailsWithoutThePassword($result, 'subjectAltName');
    }

    public function test_a_refused_login_shows_no_password(): void
    {
        self::assertFailsWithoutThePassword(self::import(self::url('nobody')), 'Access denied');
    }

    public function test_a_login_refused_only_to_the_engine_shows_no_password(): void
    {
        self::assertFailsWithoutThePassword(self::import(self::url('single')), 'max_user_connections');
    }

    public function test_an_unreachable_database_shows_no_password(): void
    {
        // Bound but not listening: the port is ours, and refuses connections.
        $socket = stream_socket_server('tcp://127.0.0.1:0', flags: STREAM_SERVER_BIND);
        $url = self::url('plain', (string) stream_socket_get_name($socket, remote: false));

        self::assertFailsWithoutThePassword(self::import($url), 'Connection refused');
    }

    public function test_a_url_without_a_database_shows_no_password(): void
    {
        self::assertFailsWithoutThePassword(self::import(dirname(self::url('plain'))), 'DATABASE_URL');
    }

    private static function certifyServer(string $commonName, ?string $altName = null): void
    {
        (new Certificates(self::$folder))->issue('server', $commonName, 'ca', $altName);
        self::$database->sql->execute('FLUSH SSL');
    }

    private static function runEngine(string $host, string $authority): string
    {
        $tls = ['ca' => self::$folder->path($authority), 'cert' => null, 'key' => null, 'verify' => true];

        return Engine::run(self::$database, ['connection' => ['host' => $host, 'tls' => $tls]]);
    }

    private static function url(string $user, ?string $address = null): string
    {
        $address ??= '127.0.0.1:' . self::$database->server->port;

        return "mysql://{$user}:" . rawurlencode(self::PASSWORD) . "@{$address}/" . self::$database->name;
    }

    /** @param array<string, string> $environment */
    private static function import(string $url, array $environment = []): Result
    {
        $file = self::$folder->write('a.csv', "product_number,name,price\nA,Oak,10\n");

        return (new Console(['DATABASE_URL' => $url] + $environment))->run($file, '-vvv');
    }

    /** @param array<string, string> $environment */
    private static function assertImports(string $url, array $environment = []): void
    {
        self::import($url, $environment)->expect(Result::CLEAN);
        self::assertSame(1, self::$database->sql->count('product'));
    }

    private static function assertFailsWithoutThePassword(Result $result, string $cause): void
    {
        self::assertStringNotContainsString(self::TELLTALE, $result->expectFailure($cause)->output);
        self::assertSame(0, self::$database->sql->count('product'));
    }
}
