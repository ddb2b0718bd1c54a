<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Platform\Remote;

use Fujin\Shuttle\Profile\TransferMode;
use Fujin\Shuttle\Refusal;
use Fujin\Shuttle\Remote\Place;
use Fujin\Shuttle\Tests\Support\Project;

/** What a profile may name. */
final class GuardTest extends RemoteTestCase
{
    public function test_a_secret_is_neither_stored_nor_quoted(): void
    {
        $urls = [
            'sftp://shop:hunter2@erp.invalid/a.csv',
            'ftp://shop:12/hunter2@erp.invalid/a.csv',
            'https://hunter2@erp.invalid/a.csv',
            'https://erp.invalid/a.csv?id=1&api_key=hunter2',
            'https://erp.invalid/a.csv?token={FUJIN_SECRET_A}hunter2',
        ];
        $sftp = ['url' => 'sftp://erp.invalid/a.csv'];
        foreach ([
            ...$urls,
            ...array_map(static fn(string $url): array => ['url' => $url], $urls),
            ['url' => 'shop:hunter2@erp.invalid/a.csv'],
            [...$sftp, 'password' => 'hunter2'],
            [...$sftp, 'password' => 'DATABASE_URL'],
            [...$sftp, 'pasword' => 'hunter2'],
            [...$sftp, 'privateKey' => "FUJIN_SECRET_A\nhunter2"],
            ['url' => 's3://feeds/a.csv', 'endpoint' => 'https://shop:hunter2@s3.invalid'],
            ['url' => 's3://feeds/a.csv', 'user' => 'hunter2'],
        ] as $source) {
            self::assertStringNotContainsString('hunter2', self::refusalOf($source) ?? 'hunter2', json_encode($source));
        }
        self::assertNull(self::refusalOf(['url' => 'https://erp.invalid/a@2.csv?keyword=tea&key={FUJIN_SECRET_A}']));
        self::assertNull(self::refusalOf([
            'url' => 'sftp://a@b.invalid@erp.invalid:22/a.csv',
            'password' => 'FUJIN_SECRET_A',
        ]));
    }

    public function test_a_setting_that_would_have_no_effect_is_refused(): void
    {
        self::assertStringStartsWith('options.source.archive', self::refusalOf([
            'url' => 'https://erp.invalid/a',
            'archive' => 'done',
        ]));
        self::assertStringStartsWith('options.source.archive', self::refusalOf(['url' => 'in/a', 'archive' => './']));
        self::assertStringStartsWith('options.source.url', self::refusalOf(['url' => 'file:///a.csv']));
        self::assertStringStartsWith('options.source.url', self::refusalOf(['url' => 'sftp://erp.invalid/out/']));
    }

    public function test_a_missing_secret_is_named(): void
    {
        $port = $this->serve('http')->daemon->port;
        $profile = $this->importer(['url' => "http://127.0.0.1:{$port}/a.csv", 'token' => 'FUJIN_SECRET_UNSET']);

        $this->assertFails($profile, 'the environment variable FUJIN_SECRET_UNSET is not set');
    }

    public function test_a_local_folder_is_below_the_storage_or_a_configured_root(): void
    {
        self::put("{$this->project}/erp/a.csv", self::feed(1));
        symlink("{$this->project}/erp", "{$this->storage}/link");
        $outside = ['url' => "{$this->project}/erp/*.csv"];
        foreach ([
            $outside,
            ['url' => '../../erp/*.csv'],
            ['url' => 'link/*.csv'],
            ['url' => 'jobs/*'],
            ['url' => 'in/*.csv', 'archive' => '../../../erp'],
        ] as $source) {
            $profile = ['name' => 'Feed', 'dataType' => 'product', 'options' => ['source' => $source]];
            self::assertArrayHasKey('refused', $this->api('ProfileApi::save', $profile), json_encode($source));
        }
        self::assertHas(
            ['refused' => 'PATH_REFUSED'],
            $this->api('PlaceApi::test', ['options' => ['source' => $outside]]),
        );

        self::put("{$this->project}/config/fujin-shuttle.json", json_encode(['roots' => ["{$this->project}/erp"]]));
        $profile = $this->importer($outside);
        $this->finish($profile);
        $this->finish($this->exporter(['url' => "{$this->project}/erp/out/stock.jsonl"]));
        self::assertStringEqualsFile("{$this->project}/erp/out/stock.jsonl", '{"product_number":"A","stock":1}' . "\n");

        unlink("{$this->project}/config/fujin-shuttle.json");
        $this->assertFails($profile, 'is not a path below var/fujin-shuttle/ or a folder of config/fujin-shuttle.json');
    }

    public function test_a_target_does_not_replace_the_file_of_an_import(): void
    {
        $this->profile(self::feed(1));
        $refusal = $this->api('RunApi::run', $this->exporter(['url' => 'feed.csv']), [], 'user');

        self::assertHas(['field' => 'options.target.url'], $refusal);
    }

    /** @param array<string, string>|string $source */
    private static function refusalOf(array|string $source): ?string
    {
        require_once Project::path('php/Sandbox/autoload.php');
        try {
            Place::of(['source' => $source], TransferMode::Import);
        } catch (Refusal $refusal) {
            return $refusal->getMessage();
        }

        return null;
    }
}
