<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Platform\Job;

use Fujin\Shuttle\Tests\Platform\Job\Support\JobTestCase;
use Fujin\Shuttle\Tests\Support\Result;

final class LimitTest extends JobTestCase
{
    public function test_the_first_slice_judges_the_whole_file_and_force_goes_past(): void
    {
        $this->import(self::catalog(100), '--reindex=none');
        $unknown = array_map(static fn(int $number): array => ['product_number' => "X-{$number}"], range(1, end: 2000));
        $file = [['product_number' => 'P-0100', 'price' => '11'], ...$unknown, ...self::catalog(99, ['price' => '1'])];
        $profile = $this->profile($file, ['mode' => 'update', 'reindex' => 'none']);

        $this->work($job = $this->press($profile), seconds: 600);
        self::assertHas(['status' => 'error', 'errorCode' => 'LIMIT_EXCEEDED'], $this->job($job));
        self::assertHas(['limit' => 'maxPriceJumps', 'count' => 99, 'of' => 100], $this->job($job)['limits'][0]);
        self::assertSame(['EUR' => 10.0], $this->product('P-0100')->prices()->gross());

        $this->work($job = $this->press($profile, ['force' => true]), seconds: 600);
        $this->work($job, seconds: 600);
        self::assertHas(['status' => 'finished', 'errorCode' => null], $this->job($job));
        self::assertSame(100, $this->job($job)['stats']['updated']);
    }

    public function test_a_profile_tightens_the_limits_and_cannot_loosen_them(): void
    {
        $file = "product_number,name,price\nA,Ash,1\nB,Birch,abc\n";
        $profile = $this->profile($file, ['maxFailed' => 0, 'force' => true]);
        self::assertHas(
            ['errorCode' => 'LIMIT_EXCEEDED', 'hasErrorFile' => true, 'canResume' => false],
            $this->job($this->press($profile)),
        );

        $looser = ['name' => 'Looser', 'dataType' => 'product', 'options' => ['maxDeactivated' => 21]];
        self::assertHas(['field' => 'options.maxDeactivated'], $this->api('ProfileApi::save', $looser));
    }

    public function test_a_confirmation_holds_only_for_what_was_seen(): void
    {
        $profile = $this->profile("product_number,name,price\nA,Ash,1\nB,Birch,abc\nC,Cedar,abc\n", ['maxFailed' => 0]);
        $end = fn(array $confirmed): string => $this->job($this->press($profile, [
            'confirmed' => $confirmed,
        ]))['status'];

        self::assertSame(['error', 'error'], [$end(['maxFailed' => 1]), $end(['maxDeactivated' => 2])]);
        self::assertSame(['finished', 1], [$end(['maxFailed' => 2]), $this->sql->count('product')]);
        self::assertHas(
            ['field' => 'confirmed.maxFailed'],
            $this->api('RunApi::run', $profile, ['confirmed' => ['maxFailed' => 'all']], 'user'),
        );
    }

    public function test_the_console_forces_a_profile(): void
    {
        $file = $this->folder->write('feed.csv', "product_number,name,price\nA,Ash,1\nB,Birch,abc\n");
        $definition = [
            'id' => $id = md5('limit'),
            'name' => 'Feed',
            'dataType' => 'product',
            'filePath' => $file,
            'options' => ['maxFailed' => 0],
        ];
        $this->console->output('profile:import', $this->folder->write('profile.json', json_encode($definition)));
        $run = fn(string ...$options): Result => new Result($this->console->startCommand(
            'run-profile',
            $id,
            '--json',
            ...$options,
        ));

        $run()->expectFailure('1 of 2 rows fail');
        self::assertSame(['created' => 1, 'failed' => 1], $run('--force')->counts());
    }
}
