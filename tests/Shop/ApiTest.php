<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Shop;

use Fujin\Shuttle\Tests\Shop\Support\ApiClient;
use Fujin\Shuttle\Tests\Shop\Support\ApiTestCase;
use Fujin\Shuttle\Tests\Shop\Support\Fpm;
use Fujin\Shuttle\Tests\Support\Csv;
use Fujin\Shuttle\Tests\Support\Json;
use Fujin\Shuttle\Tests\Support\Project;

/** The routes, through PHP-FPM. */
final class ApiTest extends ApiTestCase
{
    public function test_every_route_is_documented_and_needs_a_login_and_exactly_its_privilege(): void
    {
        preg_match_all(
            '/^\| `(GET|POST|DELETE) (\S+)` \| `([\w.]+)` \| ([a-z, ]+) \|/m',
            Project::read(Project::path('docs/api.md')),
            $table,
            PREG_SET_ORDER,
        );
        $routes = [];
        foreach (Json::decode($this->shop->console('debug:router', '--format=json')) as $name => $route) {
            $routes[] = "{$name} {$route['method']} {$route['path']}";
        }
        self::assertEqualsCanonicalizing(
            array_map(
                static fn(array $row): string => "api.fujin_shuttle.{$row[3]} {$row[1]} " . ApiClient::BASE . $row[2],
                $table,
            ),
            array_values(preg_grep('/fujin/', $routes)),
        );

        foreach ($table as [$row, $method, $path, , $privileges]) {
            $path = preg_replace('/\{\w+}/', self::newId(), $path);
            self::assertSame(401, (new ApiClient(self::$server))->send($method, $path)->status, $row);
            // No token stands in for a key.
            $needed = $privileges === 'a key'
                ? []
                : preg_filter('/^/', replacement: 'fujin_shuttle:', subject: explode(', ', $privileges));
            foreach ($needed as $privilege) {
                $this->grant(array_diff(self::PRIVILEGES, [$privilege]));
                self::assertSame(403, $this->api->send($method, $path)->status, $row);
            }
            $this->grant($needed === [] ? self::PRIVILEGES : $needed);
            self::assertContains(
                $this->api->send($method, $path)->status,
                $needed === [] ? [401] : [200, 400, 404],
                $row,
            );
        }
    }

    public function test_an_upload_runs_inline_shows_in_the_storefront_and_gives_its_error_file(): void
    {
        $profile = $this->profile([$this->product('A'), $this->product('B', ['stock' => 'abc'])]);
        $job = $this->job($this->press($profile, 'sync'));

        self::assertSame(['finished', 1, 1], [$job['status'], $job['stats']['created'], $job['stats']['errors']]);
        self::assertSame(['kind' => 'user', 'name' => $this->mark], $job['startedBy']);
        self::assertSame([], $this->pendingKinds());
        self::assertStringContainsString(
            "Kettle A {$this->mark}",
            $this->storefront->page("/navigation/{$this->categoryId('Kitchen')}"),
        );
        $this->assertShopwareWouldIndexTheSame();

        $errors = $this->api->get("/job/{$job['id']}/error-file")->expect(200);
        self::assertStringContainsString('attachment; filename="feed-errors.csv"', $errors->headers);
        self::assertDoesNotMatchRegularExpression('/^Cache-Control:.*public/im', $errors->headers);
        self::assertSame([$this->number('B')], array_column(Csv::read($errors->body), 'product_number'));

        $export = Csv::read($this->api->get("/profile/{$profile}/export")->expect(200)->body);
        self::assertContains($this->number('A'), array_column($export, 'product_number'));
        self::assertSame([], glob("{$this->shop->root}/var/fujin-shuttle/tmp/export-*"));
    }

    public function test_a_dry_run_that_is_asked_for_in_another_way_never_imports(): void
    {
        $run = "/profile/{$this->profile([$this->product('A')])}/run";
        // The first is what `curl -d` sends.
        foreach (['application/x-www-form-urlencoded', 'text/plain'] as $contentType) {
            $answer = $this->api->request('POST', $run, $contentType, '{"dryRun": true}');
            self::assertSame('FUJIN_SHUTTLE__INVALID', $answer->errorCode(400), $contentType);
        }

        self::assertTrue($this->job($this->api->send('POST', "{$run}?dryRun=1")->json()['jobId'])['dryRun']);
    }

    public function test_a_file_beyond_phps_limits_is_accepted_in_chunks(): void
    {
        $profile = $this->profile([]);
        $file = Csv::write($this->bulk(30_000));
        self::assertGreaterThan(2 * 1024 * 1024, strlen($file));
        // What is left of a form beyond `post_max_size`.
        self::assertSame(
            'FUJIN_SHUTTLE__INVALID',
            $this->api->send('POST', "/profile/{$profile}/upload")->errorCode(400),
        );

        $chunks = str_split($file, $this->api->get('/status')->json()['chunkSize']);
        $form = ['uploadId' => $this->mark, 'total' => count($chunks), 'fileName' => 'large.csv'];
        foreach ([0, ...array_keys($chunks), 0] as $index) {
            $answer = $this->api->upload("/profile/{$profile}/upload-chunk", $chunks[$index], [
                ...$form,
                'index' => $index,
            ])->json();
        }

        self::assertSame([true, 'queued'], [$answer['complete'], $answer['preview']['mode']]);
        self::assertSame(md5($file), md5_file("{$this->shop->root}/var/fujin-shuttle/{$answer['filePath']}"));
    }

    public function test_a_profile_goes_out_as_json_and_comes_back(): void
    {
        $profile = $this->profile([], ['lists' => 'add']);
        $definition = $this->api->get("/profile/{$profile}/definition");
        $this->api->send('DELETE', "/profile/{$profile}")->expect(204);
        self::assertSame('FUJIN_SHUTTLE__NOT_FOUND', $this->api->get("/profile/{$profile}")->errorCode(404));

        $outside = [...$definition->json(), 'filePath' => "{$this->shop->root}/composer.json"];
        self::assertSame(
            'FUJIN_SHUTTLE__PATH_REFUSED',
            $this->api->send('POST', '/profile/definition', $outside)->errorCode(400),
        );
        self::assertSame(
            ['id' => $profile],
            $this->api->send('POST', '/profile/definition', $definition->json())->json(),
        );
        self::assertSame($definition->body, $this->api->get("/profile/{$profile}/definition")->body);
    }

    public function test_an_integration_is_recorded_and_a_second_start_is_a_conflict(): void
    {
        $keys = ['client_id' => 'SWIA' . strtoupper($this->mark), 'client_secret' => self::newId()];
        $this->shop->upsert([
            'integration' => [[
                'label' => $this->mark,
                'accessKey' => $keys['client_id'],
                'secretAccessKey' => $keys['client_secret'],
                'admin' => false,
                'aclRoles' => [['id' => $this->role]],
            ]],
        ]);
        $this->api = $this->api->logIn([...$keys, 'grant_type' => 'client_credentials']);
        $profile = $this->profile([$this->product('A')], ['syncRowThreshold' => 0]);
        $job = $this->press($profile, 'queued');
        [$conflict] = $this->api->send('POST', "/profile/{$profile}/run")->json(409)['errors'];

        self::assertSame(['kind' => 'integration', 'name' => $this->mark], $this->job($job)['startedBy']);
        self::assertSame(['FUJIN_SHUTTLE__ALREADY_RUNNING', $job], [
            $conflict['code'],
            $conflict['meta']['parameters']['jobId'],
        ]);
    }

    public function test_without_the_extension_profiles_can_be_edited_and_a_run_says_what_is_missing(): void
    {
        if (extension_loaded('fujin_shuttle')) {
            self::markTestSkipped('php.ini loads the extension');
        }
        $profile = $this->profile([$this->product('A')]);
        self::assertTrue($this->api->get('/status')->json()['extensionLoaded']);
        $api = $this->api->on(new Fpm($this->shop->root, []));

        self::assertFalse($api->get('/status')->json()['extensionLoaded']);
        $api->send('POST', '/profile', ['id' => $profile, 'name' => "Renamed {$this->mark}"])->expect(200);
        self::assertSame(
            'FUJIN_SHUTTLE__EXTENSION_MISSING',
            $api->send('POST', "/profile/{$profile}/run")->errorCode(503),
        );
        self::assertNull($api->get("/profile/{$profile}")->json()['lastJob']);

        // A worker has a php.ini of its own.
        $job = $this->press($this->profile([$this->product('A')], ['syncRowThreshold' => 0]), 'queued');
        $api->send('POST', '/api/_action/message-queue/consume', ['receiver' => 'async'])->expect(200);
        self::assertStringContainsString('fujin_shuttle is not loaded', $this->job($job)['error']);
    }

    /** @param array<string> $privileges */
    private function grant(array $privileges): void
    {
        $json = json_encode(array_values($privileges));
        $this->shop->sql->execute('UPDATE acl_role SET `privileges` = ? WHERE id = UNHEX(?)', $json, $this->role);
    }
}
