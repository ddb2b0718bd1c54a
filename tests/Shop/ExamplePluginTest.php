<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Shop;

use Fujin\Shuttle\Tests\Shop\Support\ShopTestCase;
use Fujin\Shuttle\Tests\Support\Csv;
use Fujin\Shuttle\Tests\Support\Project;
use Fujin\Shuttle\Tests\Support\Result;

final class ExamplePluginTest extends ShopTestCase
{
    public function test_another_plugin_adds_a_type_a_guard_and_listeners(): void
    {
        $this->import([$this->product('A'), $this->product('B')]);
        $this->shop->withPlugin('ExampleMarketplace', 'tests/ExamplePlugin', function (): void {
            $offer = $this->change('B', ['seller' => "rival{$this->mark}", 'commission' => '12.5']);
            self::assertSame(['created' => 1], $this->import([$offer], '--type=offers')->counts());
            self::assertSame([$offer], Csv::read($this->shop->console('fujin:shuttle:export', '-', '--type=offers')));
            self::assertStringContainsString('commission', $this->shop->console(
                'fujin:shuttle:template',
                '--type=offers',
            ));

            $rows = [$this->change('A', ['stock' => 9]), $this->change('B', ['stock' => 9])];
            $feed = $this->folder->write("seller-{$this->mark}.csv", Csv::write($rows));
            $errorFile = "--error-file={$this->folder->path('errors.csv')}";
            $result = new Result($this->shop->start('fujin:shuttle:run', $feed, '--json', $errorFile));
            self::assertSame(['updated' => 1, 'failed' => 1], $result->expect(Result::BAD_ROWS)->counts());
            self::assertStringContainsString("does not belong to {$this->mark}", $result->errors()[3]);

            $journal = "{$this->shop->root}/var/log/marketplace.log";
            $lines = Project::read($journal);
            unlink($journal);
            self::assertStringEndsWith(
                "start product seller-{$this->mark}.csv\nproduct {$this->productId('A')}\nfinished, 1 written\n",
                $lines,
            );
            self::assertSame([], $this->pendingKinds());
        });
    }
}
