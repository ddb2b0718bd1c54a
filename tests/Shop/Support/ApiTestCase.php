<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Shop\Support;

use Fujin\Shuttle\Tests\Support\Csv;
use Symfony\Component\Process\Process;

/** Each test has a user who is no administrator, and whose role holds the plugin's privileges alone. */
abstract class ApiTestCase extends ShopTestCase
{
    protected const PRIVILEGES = [
        'fujin_shuttle:view',
        'fujin_shuttle:edit',
        'fujin_shuttle:run',
        'fujin_shuttle:push',
    ];

    protected static ?Fpm $server = null;

    protected ApiClient $api;

    protected string $role = '';

    public static function tearDownAfterClass(): void
    {
        self::$server = null;
    }

    protected function setUp(): void
    {
        parent::setUp();
        self::$server ??= new Fpm($this->shop->root, RealShop::extensionOptions());
        $this->role = self::newId();
        $login = ['username' => $this->mark, 'password' => self::newId()];
        $this->shop->upsert([
            'user' => [[
                ...$login,
                'firstName' => 'Test',
                'lastName' => 'Test',
                'email' => "{$this->mark}@example.com",
                'localeId' => $this->shop->sql->value("SELECT LOWER(HEX(id)) FROM locale WHERE code = 'en-GB'"),
                'admin' => false,
                'aclRoles' => [['id' => $this->role, 'name' => $this->mark, 'privileges' => self::PRIVILEGES]],
            ]],
        ]);
        $this->api = (new ApiClient(self::$server))->logIn([
            ...$login,
            'grant_type' => 'password',
            'client_id' => 'administration',
        ]);
    }

    protected function tearDown(): void
    {
        if ($this->role !== '') {
            array_map(static fn(Process $run): ?int => $run->stop(timeout: 0), $this->runs);
            $this->removeProfiles();
            $sql = $this->shop->sql;
            $sql->execute('DELETE FROM `user` WHERE username = ?', $this->mark);
            $sql->execute('DELETE FROM notification WHERE message LIKE ?', "%{$this->mark}%");
            $sql->execute('DELETE FROM integration WHERE label = ?', $this->mark);
            $sql->execute('DELETE FROM acl_role WHERE id = UNHEX(?)', $this->role);
            $sql->execute("DELETE FROM messenger_messages WHERE headers REGEXP 'RunProfileMessage|HandOverMessage'");
            // Too many for the DAL.
            $sql->execute('DELETE FROM product WHERE product_number LIKE ?', $this->number('bulk%'));
        }
        parent::tearDown();
    }

    /**
     * @param list<array<string, int|string>> $rows
     * @param array<string, mixed> $options
     */
    protected function profile(array $rows, array $options = []): string
    {
        $id = $this->api->send('POST', '/profile', [
            'name' => "Feed {$this->mark}",
            'dataType' => 'product',
            'options' => ['parentCategory' => $this->storefront->rootCategory, ...$options],
        ])->json()['id'];
        if ($rows !== []) {
            $this->api->upload("/profile/{$id}/upload", Csv::write($rows))->expect(200);
        }

        return $id;
    }

    /** @return string the job's id */
    protected function press(string $profile, string $expectedMode): string
    {
        $answer = $this->api->send('POST', "/profile/{$profile}/run")->json();
        self::assertSame($expectedMode, $answer['mode']);

        return $answer['jobId'];
    }

    /** @return array<array-key, mixed> */
    protected function job(string $id): array
    {
        return $this->api->get("/job/{$id}/status")->json();
    }

    /** @return list<array<string, int|string>> */
    protected function bulk(int $size): array
    {
        return array_map(fn(int $number): array => $this->product("bulk{$number}"), range(1, $size));
    }

    private function removeProfiles(): void
    {
        $sql = $this->shop->sql;
        foreach ($sql->column('SELECT LOWER(HEX(id)) FROM fujin_profile WHERE name LIKE ?', "%{$this->mark}") as $id) {
            $jobs = $sql->column('SELECT LOWER(HEX(id)) FROM fujin_job WHERE profile_id = UNHEX(?)', $id);
            $files = array_merge(...array_map(fn(string $job): array => glob(
                "{$this->shop->root}/var/fujin-shuttle/jobs/{$job}-*",
            ), $jobs));
            (new Process([
                'rm',
                '-rf',
                "uploads/{$id}",
                ...$files,
            ], "{$this->shop->root}/var/fujin-shuttle"))->mustRun();
            $sql->execute('DELETE FROM fujin_job WHERE profile_id = UNHEX(?)', $id);
            $sql->execute('DELETE FROM fujin_profile WHERE id = UNHEX(?)', $id);
        }
    }
}
