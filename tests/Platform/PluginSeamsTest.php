<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Platform;

use Fujin\Shuttle\Event\IdsChanged;
use Fujin\Shuttle\Event\RunEnded;
use Fujin\Shuttle\Event\RunStarting;
use Fujin\Shuttle\Tests\Support\Csv;
use Fujin\Shuttle\Tests\Support\Engine;
use Fujin\Shuttle\Tests\Support\ImportTestCase;
use Fujin\Shuttle\Tests\Support\Project;
use Fujin\Shuttle\Tests\Support\Result;
use Symfony\Component\Process\Process;

/** The example plugin's classes in the sandbox. The shop suite has it in Shopware's container. */
final class PluginSeamsTest extends ImportTestCase
{
    private string $fault = '';

    protected function setUp(): void
    {
        parent::setUp();
        $this->import([self::newProduct('acme-1'), self::newProduct('acme-2'), self::newProduct('zeta-1')]);
        $this->sql->execute(Project::read(Project::path('tests/ExamplePlugin/offer.sql')));
        $this->sql->execute('DELETE FROM fujin_pending_work');
    }

    protected function tearDown(): void
    {
        $this->sql->execute('DROP TABLE IF EXISTS example_offer');
    }

    public function test_the_example_of_a_plugins_type_imports_exports_and_imports_again_unchanged(): void
    {
        $example = $this->command('template', '--type=offers', '--example')->mustRun()->getOutput();
        self::assertSame(['created' => 2], $this->offers($example)->expect(Result::CLEAN)->counts());

        $export = $this->command('export', '-', '--type=offers', '--batch-size=1')->mustRun()->getOutput();

        self::assertSame(Csv::read($example), Csv::read($export));
        self::assertSame(['unchanged' => 2], $this->offers($export)->counts());
        self::assertGreaterThan(0, $this->sql->count('fujin_pending_work'));
    }

    public function test_a_plugins_type_follows_the_rules_for_blanks_and_repeats(): void
    {
        $header = "product_number,seller,commission\n";
        $this->offers("{$header}acme-1,acme,5\nacme-2,acme,6\n")->expect(Result::CLEAN);

        $this->offers("{$header}acme-1,zeta,\nacme-2,,__CLEAR__\nzeta-1,zeta,1\nzeta-1,,2\n")->expect(Result::CLEAN);

        self::assertEquals(
            [
                ['acme-1', 'zeta', 5],
                ['acme-2', 'acme', null],
                ['zeta-1', 'zeta', 2],
            ],
            array_map(array_values(...), $this->sql->rows(
                'SELECT product_number, name, commission FROM example_offer
                JOIN product ON product.id = product_id JOIN tag ON tag.id = tag_id ORDER BY 1',
            )),
        );
    }

    public function test_a_plugins_type_can_be_undone(): void
    {
        $header = "product_number,seller,commission\n";
        $this->offers("{$header}acme-1,acme,5\n")->expect(Result::CLEAN);
        $offers = fn(): array => $this->sql->rows('SELECT product_id, tag_id, commission FROM example_offer');
        $before = $offers();
        $job = $this->offers("{$header}acme-1,acme,6.5\nacme-2,acme,7\n", '--track')->expect(Result::CLEAN)->get('job');

        $this->command('undo', $job['id'], '-n')->mustRun();

        self::assertSame($before, $offers());
    }

    public function test_a_bad_row_of_a_plugins_type_costs_only_that_row(): void
    {
        $result = $this->offers("product_number,seller,commission\nacme-1,a,x\nacme-2,b,101\nnone,c,1\nzeta-1,d,1\n");

        self::assertSame(['created' => 1, 'failed' => 3], $result->expect(Result::BAD_ROWS)->counts());
        self::assertStringContainsString('commission: "x"', $result->errors()[2]);
        self::assertStringContainsString('not between 0 and 100', $result->errors()[3]);
        self::assertSame(['d'], $this->sql->column('SELECT name FROM tag'));
    }

    public function test_a_dry_run_of_a_plugins_type_counts_and_creates_nothing(): void
    {
        self::assertSame(
            ['created' => 1],
            $this->offers("product_number,seller\nacme-1,acme\n", '--dry-run')->counts(),
        );

        self::assertSame([0, 0], [$this->sql->count('example_offer'), $this->sql->count('tag')]);
    }

    public function test_a_dry_run_of_a_plugins_type_shows_the_former_values_that_it_tells(): void
    {
        $header = "product_number,seller,commission\n";
        $this->offers("{$header}acme-1,acme,5\nacme-2,acme,6\n");
        $list = $this->folder->path('changes.csv');
        $this->offers("{$header}acme-1,acme,7.5\nacme-2,zeta,6\nzeta-1,zeta,\n", '--dry-run', "--changes={$list}");

        self::assertSame(
            [
                '2;update;offers;acme-1;commission;5;7.5',
                '3;update;offers;acme-2;;;',
                '4;create;offers;zeta-1;product_number;;zeta-1',
                '4;create;offers;zeta-1;seller;;zeta',
            ],
            array_map(static fn(array $line): string => implode(';', $line), Csv::read(Project::read($list))),
        );
    }

    public function test_an_unknown_or_half_declared_type_is_named(): void
    {
        $this->feed('a.csv', "a\n1\n", '--type=offer')->expectFailure('"offer" is not one of product, ', 'offers');

        $this->fault = 'no template';
        $this->offers("a\n1\n")->expectFailure('"offers"', 'fujin_shuttle.template_contributor');
    }

    public function test_a_seller_creates_and_changes_only_its_own_products(): void
    {
        $this->offers("product_number,seller\nacme-2,zeta\n")->expect(Result::CLEAN);
        $rows = array_map(
            static fn(string $number): array => self::newProduct($number, ['stock' => 9, 'tags' => "of {$number}"]),
            ['acme-1', 'acme-2', 'acme-3', 'zeta-1', 'zeta-2'],
        );

        $result = $this->feed('seller-acme.csv', Csv::write($rows))->expect(Result::BAD_ROWS);

        self::assertSame([3, 5, 6], array_keys($result->errors()));
        self::assertStringContainsString('zeta-1 does not belong to acme', $result->errors()[5]);
        self::assertSame(['acme-1' => 9, 'acme-2' => 0, 'acme-3' => 9, 'zeta-1' => 0], $this->all('stock'));
        self::assertSame(['of acme-1', 'of acme-3', 'zeta'], $this->sql->column('SELECT name FROM tag ORDER BY 1'));
    }

    /** @return iterable<string, array{string, list<string>}> */
    public static function foreignRows(): iterable
    {
        yield 'inventory' => ["product_number,stock\nzeta-1,9\n", ['--type=inventory']];
        yield 'inventory by ean' => ["ean,stock\n4000000000013,9\n", ['--type=inventory', '--match-by=ean']];
        yield 'a variant' => [
            "product_number,parent_product_number,variant_options\nacme-9,zeta-1,Size:M\n",
            ['--type=product_variants'],
        ];
        yield 'an extra' => [
            "_row_type,product_number,group_name,option_name\nPRODUCT_PROPERTY,zeta-1,Size,M\n",
            ['--type=product_extra'],
        ];
    }

    /**
     * @dataProvider foreignRows
     * @param list<string> $options
     */
    public function test_the_guard_covers_each_type_that_changes_products(string $file, array $options): void
    {
        $this->update('zeta-1', ['ean' => '4000000000013']);

        $refused = $this->feed('seller-acme.csv', $file, ...$options)->expect(Result::BAD_ROWS);

        self::assertStringContainsString('zeta-1 does not belong to acme', $refused->errors()[2]);
        self::assertSame(1, $this->feed('operator.csv', $file, ...$options)->get('success'));
    }

    public function test_a_seller_cannot_clean_up_a_foreign_product_by_listing_and_dropping_it(): void
    {
        $options = ['--feed=acme', '--cleanup=deactivate', '--max-missing=100'];
        $this->feed('seller-acme.csv', "product_number\nacme-1\nacme-2\nzeta-1\n", ...$options);

        $result = $this->feed('seller-acme.csv', "product_number\nacme-1\n", ...$options)->expect(Result::CLEAN);

        self::assertStringContainsString('zeta-1 does not belong to acme', $result->onlyWarning());
        self::assertSame(['acme-1' => 1, 'acme-2' => 0, 'zeta-1' => 1], $this->all('active'));
    }

    public function test_a_guard_that_throws_lets_nothing_through(): void
    {
        $this->sql->execute('DROP TABLE example_offer');

        $this->feed('seller-acme.csv', "product_number,stock\nacme-1,9\n")->expectFailure('example_offer');

        self::assertSame(0, $this->all('stock')['acme-1']);
    }

    public function test_listeners_hear_of_the_start_the_changed_ids_and_the_end(): void
    {
        $this->feed('stock.csv', "product_number,stock\nacme-1,9\nacme-2,0\n")->expect(Result::CLEAN);

        $id = $this->all('LOWER(HEX(id))')['acme-1'];
        self::assertSame(
            "start product stock.csv\nproduct {$id}\nfinished, 1 written\n",
            Project::read($this->folder->path('marketplace.log')),
        );
    }

    /** @return iterable<array{string, int}> */
    public static function events(): iterable
    {
        yield [RunStarting::class, 0];
        yield [IdsChanged::class, 1];
        yield [RunEnded::class, 1];
    }

    /** @dataProvider events */
    public function test_a_listener_that_throws_fails_the_run_with_true_counts(string $event, int $written): void
    {
        $this->fault = $event;

        $result = $this->feed('a.csv', "product_number,stock\nacme-1,1\n")->expect(Result::FAILED);

        self::assertStringContainsString('the listener is broken', $result->get('error'));
        self::assertSame([$written, $written], [$result->get('success'), $this->all('stock')['acme-1']]);
    }

    public function test_what_a_plugin_echoes_stays_out_of_exported_data(): void
    {
        $this->fault = 'echo';

        $export = $this->command('export', '-', '--columns=stock')->mustRun();

        self::assertSame(
            ['acme-1', 'acme-2', 'zeta-1'],
            array_column(Csv::read($export->getOutput()), 'product_number'),
        );
        self::assertStringContainsString('a plugin chatters', $export->getErrorOutput());
    }

    private function offers(string $content, string ...$options): Result
    {
        return $this->feed('offers.csv', $content, '--type=offers', ...$options);
    }

    private function feed(string $name, string $content, string ...$options): Result
    {
        $errorFile = "--error-file={$this->folder->path('errors.csv')}";
        $run = $this->command('run', $this->folder->write($name, $content), '--json', $errorFile, ...$options);
        $run->start();

        return new Result($run);
    }

    private function command(string $name, string ...$arguments): Process
    {
        return Engine::php(__DIR__ . '/example-console.php', "fujin:shuttle:{$name}", ...$arguments)->setEnv([
            'DATABASE_URL' => $this->database->url(),
            'LOG_DIRECTORY' => $this->folder->path(''),
            'FAULT' => $this->fault,
        ]);
    }
}
