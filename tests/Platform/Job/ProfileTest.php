<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Platform\Job;

use Fujin\Shuttle\Tests\Platform\Job\Support\JobTestCase;
use Fujin\Shuttle\Tests\Support\Csv;
use Fujin\Shuttle\Tests\Support\Json;
use Fujin\Shuttle\Tests\Support\Schema;

final class ProfileTest extends JobTestCase
{
    /** @return iterable<string, array{array<string, mixed>, string}> */
    public static function wrongFields(): iterable
    {
        yield 'no name' => [['name' => null], 'name'];
        yield 'a long name' => [['name' => str_repeat('ä', times: 256)], 'name'];
        yield 'a name of spaces' => [['name' => ' '], 'name'];
        yield 'a misspelt key' => [['transfermode' => 'export'], 'transfermode'];
        yield 'a short id' => [['id' => 'abc'], 'id'];
        yield 'an unknown type' => [['dataType' => 'products'], 'dataType'];
        yield 'an unknown mode' => [['transferMode' => 'sync'], 'transferMode'];
        yield 'options as text' => [['options' => 'fast'], 'options'];
        yield 'no connection' => [['options' => ['concurrency' => 0]], 'options.concurrency'];
        yield 'a vague flag' => [['options' => ['autoCreateCategories' => 'maybe']], 'options.autoCreateCategories'];
        yield 'a nested locale' => [['options' => ['locales' => [['de-DE']]]], 'options.locales.0'];
        yield 'a column without a header' => [['columns' => [['alias' => 'name']]], 'columns.0.field'];
    }

    /**
     * @dataProvider wrongFields
     * @param array<string, mixed> $fields
     */
    public function test_a_wrong_field_is_named_and_nothing_is_saved(array $fields, string $name): void
    {
        $answer = $this->api('ProfileApi::save', ['name' => 'Feed', 'dataType' => 'product', ...$fields]);

        self::assertHas(['refused' => 'INVALID', 'field' => $name], $answer);
        self::assertSame(0, $this->sql->count('fujin_profile'));
    }

    public function test_an_update_keeps_what_it_leaves_out(): void
    {
        $profile = $this->profile(
            "sku\nA\n",
            ['lists' => 'add'],
            ['columns' => [['field' => 'sku', 'alias' => 'ean']]],
        );
        $before = $this->api('ProfileApi::get', $profile);
        $this->api('ProfileApi::save', ['id' => strtoupper($profile), 'name' => 'Renamed']);
        [$after] = $this->api('ProfileApi::list')['profiles'];

        self::assertNotNull($after['updatedAt']);
        self::assertSame(array_replace($before, ['name' => 'Renamed', 'updatedAt' => $after['updatedAt']]), $after);
    }

    public function test_a_profile_can_be_sent_back_as_the_api_shows_it(): void
    {
        $profile = $this->profile("sku\nA\n", fields: ['columns' => [['field' => 'sku', 'alias' => 'ean']]]);

        self::assertSame($profile, $this->save($this->api('ProfileApi::get', $profile)));
    }

    public function test_a_download_keeps_the_letters_of_its_profiles_name(): void
    {
        $profile = $this->save(['name' => '../Größen & "Maße"']);

        self::assertSame('Größen-Maße-profile.json', $this->api('ProfileApi::definition', $profile)['name']);
    }

    public function test_what_does_not_exist_is_not_found(): void
    {
        foreach (['ProfileApi::get', 'ProfileApi::delete', 'JobApi::status', 'JobApi::stop'] as $method) {
            self::assertHas(['refused' => 'NOT_FOUND'], $this->api($method, str_repeat('a', times: 32)));
            self::assertHas(['refused' => 'NOT_FOUND'], $this->api($method, 'no id'));
        }
        self::assertHas(['refused' => 'NO_FILE'], $this->api('RunApi::run', $this->save(), [], 'user'));
    }

    public function test_a_definition_restores_its_profile_and_leaves_an_upload_alone(): void
    {
        $profile = $this->save([
            'options' => ['lists' => 'add', 'batchSize' => 50],
            'columns' => [['field' => 'sku', 'alias' => 'ean']],
        ]);
        $upload = $this->api(
            'FileApi::upload',
            $profile,
            'a.csv',
            $this->folder->write('upload', "sku\nA\n"),
        )['filePath'];
        $json = $this->api('ProfileApi::definition', $profile)['content'];
        self::assertStringNotContainsString('filePath', $json);

        $this->save(['id' => $profile, 'name' => 'Edited', 'options' => [], 'columns' => []]);
        $this->api('ProfileApi::save', Json::decode($json));

        self::assertSame($json, $this->api('ProfileApi::definition', $profile)['content']);
        self::assertSame($upload, $this->api('ProfileApi::get', $profile)['filePath']);
    }

    public function test_the_original_plugins_rows_survive_the_migrations_and_work(): void
    {
        [$id, $then] = [str_repeat('p', times: 16), '2025-01-02 03:04:05.000'];
        $file = $this->folder->write('erp.csv', Csv::write([[
            'SKU' => 'A',
            'name' => 'Teapot',
            'price' => 5,
            'tax' => 19,
        ]]));
        $this->sql->insert('fujin_profile', [
            'id' => $id,
            'name' => 'ERP',
            'data_type' => 'product',
            'transfer_mode' => 'import',
            'options' => '{"concurrency": "2", "autoCreateCategories": "1", "dbDriver": "async"}',
            'file_path' => $file,
            'created_at' => $then,
        ]);
        $child = static fn(array $cells): array => [
            'id' => random_bytes(16),
            'profile_id' => $id,
            'created_at' => $then,
            ...$cells,
        ];
        $this->sql->insert('fujin_profile_column', $child(['field' => 'SKU', 'alias' => 'product_number']));
        $this->sql->insert('fujin_profile_column', $child(['field' => 'name', 'alias' => '']));
        $this->sql->insert('fujin_job', $child(['status' => 'finished', 'stats' => '{"success": 7, "errors": 1}']));
        $this->sql->insert('fujin_job', $child([
            'status' => 'running',
            'lock_token' => uniqid(),
            'heartbeat_at' => $then,
        ]));
        $this->sql->insert('fujin_job', $child(['status' => 'pending']));
        Schema::plugin()->loadInto($this->sql->pdo);

        self::assertHas(['created' => 1], $this->job($this->press(bin2hex($id)))['stats']);
        [, $old] = $this->api('JobApi::list', ['status' => 'finished'])['jobs'];
        self::assertHas(['success' => 7, 'errors' => 1], $old['stats']);
        self::assertSame(2, $this->api('JobApi::list', ['status' => 'error'])['total']);
    }

    public function test_the_storefront_root_is_where_an_import_puts_its_categories(): void
    {
        $this->create('A', ['categories' => 'Kitchen']);
        $parent = $this->sql->value(
            "SELECT LOWER(HEX(parent_id)) FROM category JOIN category_translation ON category_id = id WHERE name = 'Kitchen'",
        );

        self::assertHas(['id' => $parent], $this->api('ShopApi::storefrontRoot'));
    }

    public function test_each_data_type_comes_with_its_columns(): void
    {
        $types = array_column($this->api('ShopApi::dataTypes')['dataTypes'], 'columns', 'name');

        self::assertSame([7, ['product_number', 'stock']], [count($types), $types['inventory']]);
        self::assertHas(['refused' => 'INVALID'], $this->api('ShopApi::template', ['dataType' => 'stock']));
    }
}
