<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Shop;

use Fujin\Shuttle\Tests\Shop\Support\ApiClient;
use Fujin\Shuttle\Tests\Shop\Support\ApiTestCase;
use Fujin\Shuttle\Tests\Shop\Support\Browser;
use Fujin\Shuttle\Tests\Shop\Support\WorkGate;
use Fujin\Shuttle\Tests\Support\Csv;
use Fujin\Shuttle\Tests\Support\Json;
use Fujin\Shuttle\Tests\Support\Remote\FileServer;
use Fujin\Shuttle\Tests\Support\Wait;

/** Schedules, pushes and alerts on Shopware's scheduler, queue and Flow Builder. */
final class UnattendedTest extends ApiTestCase
{
    private const TASK = "name = 'fujin_shuttle.tick'";

    /** Never due while a test runs, unless the test makes it so. */
    private const LEAP_DAY = ['cron' => '30 2 29 2 *', 'timeZone' => 'Asia/Tokyo'];

    private ?Browser $browser = null;

    private ?\Closure $restore = null;

    protected function tearDown(): void
    {
        $this->browser?->remove();
        $this->restore?->__invoke();
        parent::tearDown();
    }

    public function test_a_schedule_and_a_key_from_the_admin_feed_a_shop_with_two_workers(): void
    {
        $server = FileServer::of('sftp');
        file_put_contents($server->path('night.csv'), Csv::write([$this->product('A')]));
        $profile = $this->profile([], ['source' => $server->place('*.csv', ['stableSeconds' => 0])]);
        $this->browser = new Browser($this->shop, $this->folder, $this->mark);
        preg_match('/^key (\S+)$/m', $this->browser->play('scheduleAndMakeKey'), $printed);
        $options = $this->api->get("/profile/{$profile}")->json()['options'];
        self::assertSame([self::LEAP_DAY, 1500], [$options['schedule'], $options['overdueMinutes']]);

        $this->allowHosts("127.0.0.1:{$server->daemon->port}");
        $this->makeDue($profile);
        $this->queueTicks(3);
        $this->startTwoWorkers($server->environment);
        $this->awaitIdle();
        $this->makeDue($profile);
        $this->queueTicks(1);
        $sender = self::withKey($printed[1]);
        $this->awaitIdle();
        $push = $sender->request('POST', "/push/{$profile}", 'text/csv', Csv::write([$this->product('B')]))->json(202);
        $this->awaitIdle();

        $outcome = static fn(array $job): array => [
            $job['startedBy']['kind'],
            $job['error'] ?? $job['status'],
            $job['stats']['created'],
        ];
        self::assertSame(
            [
                ['push',     'finished',    1],
                ['schedule', 'no_new_file', 0],
                ['schedule', 'finished',    1],
            ],
            array_map($outcome, $this->api->get("/job?profileId={$profile}")->json()['jobs']),
        );
        self::assertSame('finished', $sender->get("/push/{$profile}/{$push['jobId']}")->json()['status']);
        self::assertSame('scheduled', $this->shop->sql->value('SELECT status FROM scheduled_task WHERE ' . self::TASK));
        $page = $this->storefront->page("/navigation/{$this->categoryId('Kitchen')}");
        self::assertStringContainsString("Kettle A {$this->mark}", $page);
        self::assertStringContainsString("Kettle B {$this->mark}", $page);
    }

    public function test_an_integrations_pushes_wait_in_order_while_a_second_worker_is_free(): void
    {
        $profile = $this->profile([]);
        $sender = $this->integration();
        $path = "/profile/{$profile}/push";
        $stock = fn(int $stock): array => $this->change('A', ['stock' => $stock]);
        $gate = new WorkGate($this->shop, 'new_products');
        $this->startTwoWorkers();
        $sender->request('POST', $path, 'text/csv', Csv::write([$this->product('A')]))->expect(202);
        $gate->awaitArrivals(1);

        $answers = [
            $sender->request('POST', $path, 'application/json', gzencode(json_encode([$stock(1)])))->json(202),
            $sender
                ->request('POST', $path, 'application/jsonl', json_encode($stock(0)) . "\n" . json_encode($stock(2)))
                ->json(202),
            $sender->request('POST', $path, 'application/x-www-form-urlencoded', Csv::write([$stock(3)]))->json(202),
            $sender->upload($path, Csv::write([$stock(4)]))->json(202),
        ];
        self::assertSame([1, 2, 3, 4], array_column($answers, 'ahead'));
        $gate->open();
        $this->awaitIdle();

        $ended = array_map(static fn(array $push): array => $sender->get("{$path}/{$push['jobId']}")->json(), $answers);
        self::assertSame([1, 2, 1, 1], array_column(array_column($ended, 'stats'), 'updated'));
        self::assertSame(
            4,
            (int) $this->shop->sql->value('SELECT stock FROM product WHERE id = UNHEX(?)', $this->productId('A')),
        );
    }

    public function test_a_push_may_exceed_phps_post_limit_but_not_its_own_and_must_be_whole(): void
    {
        $profile = $this->profile([], ['pushMaxSize' => 9, 'pushesPerMinute' => 1]);
        $key = $this->api->send('POST', "/profile/{$profile}/key", ['name' => 'ERP'])->json()['key'];
        $data = str_pad(json_encode([$this->product('A')]), length: 9_000_000);
        $send = static fn(ApiClient $sender, string $body) => $sender->request(
            'POST',
            "/push/{$profile}",
            'application/json',
            $body,
        );

        self::assertSame('FUJIN_SHUTTLE__WRONG_KEY', $send(self::withKey("{$key}0"), body: '[]')->errorCode(401));
        $tooLarge = self::withKey($key, ['CONTENT_LENGTH' => '9000001']);
        self::assertSame('FUJIN_SHUTTLE__TOO_LARGE', $send($tooLarge, body: '[')->errorCode(413));
        $cutOff = self::withKey($key, ['CONTENT_LENGTH' => '5000']);
        self::assertSame(
            'FUJIN_SHUTTLE__INCOMPLETE',
            $send($cutOff, Csv::write([$this->product('B')]))->errorCode(400),
        );
        $job = $send(self::withKey($key), $data)->json(202)['jobId'];
        self::assertStringContainsString(
            'Retry-After: 60',
            $send(self::withKey($key), body: '[]')->expect(429)->headers,
        );

        self::assertSame(md5($data), md5_file("{$this->shop->root}/var/fujin-shuttle/jobs/{$job}-push.data"));
        self::assertSame(1, $this->api->get("/job?profileId={$profile}")->json()['total']);
    }

    public function test_an_editor_who_may_not_run_keeps_a_schedule_but_cannot_change_it(): void
    {
        $profile = $this->profile([], ['schedule' => self::LEAP_DAY]);
        $this->shop->sql->execute(
            'UPDATE acl_role SET `privileges` = ? WHERE id = UNHEX(?)',
            '["fujin_shuttle:edit"]',
            $this->role,
        );
        $save = fn(array $options): int => $this->api->send('POST', '/profile', [
            'id' => $profile,
            'options' => $options,
        ])->status;

        self::assertSame([200, 403, 403], [
            $save(['schedule' => self::LEAP_DAY, 'lists' => 'add']),
            $save(['schedule' => [...self::LEAP_DAY, 'cron' => '* * * * *']]),
            $save([]),
        ]);
    }

    public function test_a_failure_is_mailed_by_a_flow_and_shown_in_the_admin_once(): void
    {
        if (
            $this->shop->sql->value(
                "SELECT 1 FROM system_config WHERE configuration_key = 'core.mailerSettings.emailAgent' AND configuration_value NOT LIKE '%\"\"%'",
            ) !== null
        ) {
            self::markTestSkipped('the shop has a mail server of its own');
        }
        $profile = $this->profile([], ['schedule' => self::LEAP_DAY]);
        $this->api->send('POST', '/profile', ['id' => $profile, 'name' => "<b>Feed</b> {$this->mark}"])->expect(200);
        $this->makeDue($profile);
        $flow = ['id' => self::newId()];
        $this->shop->upsert(['flow' => [[...$flow, ...$this->mailFlow()]]]);
        try {
            $this->shop->command('fujin:shuttle:tick')->mustRun(env: ['MAILER_DSN' => 'null://null']);
            $this->shop->command('fujin:shuttle:tick')->mustRun(env: ['MAILER_DSN' => 'null://null']);

            $sent = $this->shop->sql->column(
                "SELECT context FROM log_entry WHERE message = 'mail.sent' AND context LIKE ?",
                "%{$this->mark}%buyer@example.com%",
            );
            self::assertCount(1, $sent);
            ['subject' => $subject, 'contents' => $contents] = Json::decode($sent[0])['additionalData'];
            $job = $this->api->get("/profile/{$profile}")->json()['lastJob']['id'];
            self::assertSame("Fujin Shuttle: \"<b>Feed</b> {$this->mark}\" failed", $subject);
            foreach (['the profile has no file', "#/fujin/shuttle/job/{$job}", '&lt;b&gt;Feed'] as $part) {
                self::assertStringContainsString($part, $contents['text/html']);
            }
            $notified = $this->shop->sql->column(
                'SELECT required_privileges FROM notification WHERE message LIKE ?',
                "%{$this->mark}%",
            );
            self::assertSame([['fujin_shuttle:view']], array_map(Json::decode(...), $notified));
            $this->browser = new Browser($this->shop, $this->folder, $this->mark);
            $this->browser->play('seeAlertAndFlow');
        } finally {
            $this->shop->delete(['flow' => [$flow]]);
        }
    }

    /** @return array<string, mixed> */
    private function mailFlow(): array
    {
        $template = $this->shop->sql->value(
            "SELECT LOWER(HEX(m.id)) FROM mail_template m
            JOIN mail_template_type t ON t.id = m.mail_template_type_id WHERE t.technical_name = 'fujin_shuttle_alert'",
        );

        return [
            'name' => "Alerts {$this->mark}",
            'eventName' => 'fujin_shuttle.alert.any',
            'active' => true,
            'sequences' => [[
                'actionName' => 'action.mail.send',
                'config' => [
                    'mailTemplateId' => $template,
                    'recipient' => ['type' => 'custom', 'data' => ['buyer@example.com' => 'Buyer']],
                ],
            ]],
        ];
    }

    /** @param array<string, string> $headers */
    private static function withKey(string $key, array $headers = []): ApiClient
    {
        return new ApiClient(self::$server, ['HTTP_AUTHORIZATION' => "Bearer {$key}", ...$headers]);
    }

    /** It may push, and nothing else. */
    private function integration(): ApiClient
    {
        $keys = ['client_id' => 'SWIA' . strtoupper(self::newId()), 'client_secret' => self::newId()];
        $this->shop->sql->execute(
            'UPDATE acl_role SET `privileges` = ? WHERE id = UNHEX(?)',
            '["fujin_shuttle:push"]',
            $this->role,
        );
        $this->shop->upsert([
            'integration' => [[
                'label' => $this->mark,
                'accessKey' => $keys['client_id'],
                'secretAccessKey' => $keys['client_secret'],
                'admin' => false,
                'aclRoles' => [['id' => $this->role]],
            ]],
        ]);

        return $this->api->logIn([...$keys, 'grant_type' => 'client_credentials']);
    }

    /** As several hosts' schedulers would. Shopware's own tasks are held back, since some call its servers. */
    private function queueTicks(int $count): void
    {
        $sql = $this->shop->sql;
        $postpone =
            'UPDATE scheduled_task SET next_execution_time = next_execution_time + INTERVAL ? YEAR WHERE NOT '
            . self::TASK;
        $sql->execute($postpone, 400);
        try {
            foreach (range(1, $count) as $_) {
                $sql->execute("UPDATE scheduled_task SET status = 'scheduled', next_execution_time = '2001-01-01' WHERE "
                . self::TASK);
                $this->shop->console('scheduled-task:run', '--no-wait');
            }
        } finally {
            $sql->execute($postpone, -400);
        }
    }

    private function makeDue(string $profile): void
    {
        $this->shop->sql->execute(
            "UPDATE fujin_schedule SET due_at = '2001-01-01' WHERE profile_id = UNHEX(?)",
            $profile,
        );
    }

    /** Until the test ends. */
    private function allowHosts(string $hosts): void
    {
        $key = 'FujinShuttle.config.allowedHosts';
        $stored = $this->shop->sql->value(
            'SELECT configuration_value FROM system_config WHERE configuration_key = ?',
            $key,
        );
        $this->restore = fn(): string => $this->shop->console(
            'system:config:set',
            '--json',
            $key,
            json_encode(Json::decode($stored)['_value'] ?? null),
        );
        $this->shop->console('system:config:set', $key, $hosts);
    }

    /** @param array<string, string> $environment */
    private function startTwoWorkers(array $environment = []): void
    {
        foreach ([1, 2] as $_) {
            $worker = $this->shop->command('messenger:consume', 'async', '--sleep=0.1', '--quiet');
            $worker->start(env: $environment);
            $this->runs[] = $worker;
        }
    }

    private function awaitIdle(): void
    {
        $ours = "SELECT COUNT(*) FROM messenger_messages WHERE headers REGEXP 'TickTask|RunProfileMessage|HandOverMessage'
            AND (delivered_at IS NULL OR delivered_at < '9999-01-01')";
        Wait::until('the workers are done', fn(): bool => (int) $this->shop->sql->value($ours) === 0);
    }
}
