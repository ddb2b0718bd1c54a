<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Shop;

use Fujin\Shuttle\Tests\Shop\Support\RealShop;
use Fujin\Shuttle\Tests\Shop\Support\ShopTestCase;
use Fujin\Shuttle\Tests\Support\Csv;
use Fujin\Shuttle\Tests\Support\Project;
use Fujin\Shuttle\Tests\Support\Result;

final class PluginTest extends ShopTestCase
{
    private const DOMAIN = 'FujinShuttle.config.';

    private const DEFAULTS = [
        'autoCreateCategories' => true,
        'autoCreateCustomFields' => true,
        'autoCreateManufacturers' => true,
        'autoCreatePropertyOptions' => true,
        'autoCreateVariantParents' => false,
        'categoryPathDelimiter' => '>',
        'concurrency' => 8,
        'keptJobs' => 200,
        'listDelimiter' => '|',
        'mediaConnections' => 16,
        'mediaDownload' => true,
        'mediaImportMode' => 'native',
        'mediaMaxSize' => 100,
        'mediaThumbnails' => 'queued',
        'mediaTimeout' => 20,
        'mediaWorkers' => 8,
        'syncRowThreshold' => 1000,
        'undoDays' => 7,
    ];

    private const TABLES = [
        'fujin_alert',
        'fujin_arrival',
        'fujin_deactivation',
        'fujin_feed_product',
        'fujin_job',
        'fujin_job_ledger',
        'fujin_job_log',
        'fujin_line_end',
        'fujin_media_due',
        'fujin_media_source',
        'fujin_pending_work',
        'fujin_profile',
        'fujin_profile_column',
        'fujin_push_key',
        'fujin_schedule',
        'fujin_taken_file',
        'fujin_undo',
    ];

    public function test_uninstalling_honours_keep_user_data_and_installing_runs_every_sql_file(): void
    {
        try {
            $this->shop->console('plugin:uninstall', '--keep-user-data', RealShop::PLUGIN);
            self::assertSame([self::TABLES, array_keys(self::DEFAULTS)], [
                $this->tables(),
                array_keys($this->settings()),
            ]);

            $this->install();
            $this->shop->console('plugin:uninstall', RealShop::PLUGIN);
            self::assertSame([[], []], [$this->tables(), $this->settings()]);
        } finally {
            $this->install();
        }

        self::assertSame([self::TABLES, self::DEFAULTS], [$this->tables(), $this->settings()]);
        $files = array_map(
            static fn(string $file): int => (int) basename($file),
            glob(Project::path('migrations/*.sql')),
        );
        $ran = "SELECT creation_timestamp FROM migration WHERE class LIKE 'Fujin%' AND `update` IS NOT NULL";
        self::assertSame([], array_diff($files, $this->shop->sql->column($ran)));
    }

    public function test_a_shop_that_has_the_original_plugin_keeps_its_profiles_and_settings(): void
    {
        $sql = $this->shop->sql;
        $created = ['id' => random_bytes(16), 'created_at' => '2025-01-02 03:04:05'];
        $theirs = ['concurrency' => 3, 'autoCreateCategories' => false, 'mediaWorkers' => 2, 'dbDriver' => 'sync'];
        try {
            $sql->insert('fujin_profile', [
                ...$created,
                'name' => $this->mark,
                'data_type' => 'product',
                'transfer_mode' => 'import',
            ]);
            $sql->insert('plugin', [
                ...$created,
                'name' => 'FlyokaiFujinShuttle',
                'base_class' => 'Flyokai',
                'autoload' => '{"psr-4": {"Flyokai\\\\": "src/"}}',
                'path' => 'custom/plugins/FlyokaiFujinShuttle/',
                'version' => '1.0.0',
                'installed_at' => $created['created_at'],
            ]);
            foreach ($theirs as $key => $value) {
                $this->shop->console(
                    'system:config:set',
                    '--json',
                    'Flyokai' . self::DOMAIN . $key,
                    json_encode($value),
                );
            }
            // Without "keep user data", but the tables are the other plugin's too.
            $this->shop->console('plugin:uninstall', RealShop::PLUGIN);
            $this->install();

            self::assertStringContainsString($this->mark, $this->shop->console('fujin:shuttle:profile:list'));
            unset($theirs['dbDriver']);
            self::assertEquals([...self::DEFAULTS, ...$theirs], $this->settings());
        } finally {
            $sql->execute("DELETE FROM plugin WHERE name = 'FlyokaiFujinShuttle'");
            $sql->execute("DELETE FROM system_config WHERE configuration_key LIKE 'FlyokaiFujinShuttle.%'");
            $this->shop->console('plugin:uninstall', RealShop::PLUGIN);
            $this->install();
        }
    }

    public function test_the_settings_take_effect(): void
    {
        $mark = $this->mark;
        $rows = [
            $this->product('A', ['categories' => "Home {$mark} / Garden {$mark}; Sale {$mark}"]),
            $this->product('B', ['manufacturer' => "Acme {$mark}"]),
        ];
        $settings = ['listDelimiter' => ';', 'categoryPathDelimiter' => '/', 'autoCreateManufacturers' => 'false'];
        $result = $this->withSettings($settings, fn(): Result => new Result($this->start($rows)));

        self::assertSame(['created' => 1, 'failed' => 1], $result->expect(Result::BAD_ROWS)->counts());
        self::assertStringContainsString("Acme {$mark}", $result->errors()[3]);
        self::assertEqualsCanonicalizing(
            ["Home {$mark}", "Garden {$mark}", "Sale {$mark}"],
            $this->made->names('category'),
        );

        self::assertStringStartsWith("{$this->shop->root}/var/fujin-shuttle/errors/", $result->get('errorFile'));
        $failedRows = Csv::read(Project::read($result->get('errorFile')));
        unlink($result->get('errorFile'));
        self::assertSame([$this->number('B')], array_column($failedRows, 'product_number'));
    }

    public function test_a_wrong_setting_is_named_unless_a_flag_overrides_it(): void
    {
        $this->withSettings(['concurrency' => 'many'], function (): Result {
            (new Result($this->start([$this->product('A')])))->expectFailure(self::DOMAIN . 'concurrency');

            return $this->import([$this->product('A')], '--concurrency=2');
        });
    }

    public function test_an_unknown_option_is_reported_as_json_on_the_shops_symfony(): void
    {
        (new Result($this->start([$this->product('A')], '--colour')))->expectFailure('--colour');

        self::assertSame([], $this->made->all());
    }

    public function test_the_error_file_cannot_be_the_file_that_is_imported(): void
    {
        $rows = [$this->product('A', ['stock' => 'abc']), $this->product('B')];
        $source = $this->folder->path('feed.csv');

        (new Result($this->start($rows, "--error-file={$source}")))->expectFailure('would overwrite');

        self::assertSame(Csv::write($rows), Project::read($source));
    }

    public function test_a_dry_run_touches_no_table_or_queue(): void
    {
        $tables = implode('`, `', $this->shop->sql->column("SHOW FULL TABLES WHERE Table_type = 'BASE TABLE'"));
        $before = $this->shop->sql->pairs("CHECKSUM TABLE `{$tables}`");

        self::assertSame(
            ['created' => 1],
            $this->import([$this->product('A')], '--dry-run', '--reindex=full')->counts(),
        );
        self::assertSame($before, $this->shop->sql->pairs("CHECKSUM TABLE `{$tables}`"));
    }

    /**
     * @param array<string, string> $settings
     * @param \Closure(): Result $run
     */
    private function withSettings(array $settings, \Closure $run): Result
    {
        $former = array_intersect_key($this->settings(), $settings);
        try {
            foreach ($settings as $key => $value) {
                $this->shop->console('system:config:set', self::DOMAIN . $key, $value);
            }

            return $run();
        } finally {
            foreach ($former as $key => $value) {
                $this->shop->console('system:config:set', '--json', self::DOMAIN . $key, json_encode($value));
            }
        }
    }

    private function install(): void
    {
        $this->shop->console('plugin:install', '--activate', RealShop::PLUGIN);
    }

    /** @return list<int|string|null> */
    private function tables(): array
    {
        return $this->shop->sql->column("SHOW TABLES LIKE 'fujin%'");
    }

    /** @return array<string, mixed> */
    private function settings(): array
    {
        $stored = $this->shop->sql->pairs("SELECT SUBSTRING_INDEX(configuration_key, '.', -1), configuration_value FROM system_config
             WHERE configuration_key LIKE ? ORDER BY 1", self::DOMAIN . '%');

        return array_map(static fn(string $json): mixed => json_decode($json)->_value, $stored);
    }
}
