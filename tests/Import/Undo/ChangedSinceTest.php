<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Import\Undo;

use Fujin\Shuttle\Tests\Support\CatalogState;
use Fujin\Shuttle\Tests\Support\Csv;
use Fujin\Shuttle\Tests\Support\ImportTestCase;
use Fujin\Shuttle\Tests\Support\Project;
use Fujin\Shuttle\Tests\Support\Result;
use Fujin\Shuttle\Tests\Support\Undoing;

final class ChangedSinceTest extends ImportTestCase
{
    use Undoing;

    public function test_a_stock_that_an_order_moved_stays_and_the_price_goes_back(): void
    {
        $this->import(self::catalog(2, ['stock' => 5]));
        $job = $this->track(self::catalog(2, ['stock' => 50, 'price' => 1]));
        $this->shop->editProduct('P-0001', ['stock' => 49, 'available_stock' => 49]);

        $undo = $this->undo($job, Result::BAD_ROWS);

        self::assertSame(['updated' => 1, 'skipped' => 1], $undo->counts());
        self::assertSame(['P-0001' => 49, 'P-0002' => 5], $this->all('stock'));
        self::assertSame($this->all('stock'), $this->all('available_stock'));
        self::assertSame(['EUR' => 10.0], $this->product('P-0001')->prices()->gross());
        self::assertSame('product "P-0001": restored in part, as stock changed since', $undo->onlyWarning());
        self::assertSame(
            [['entity' => 'product', 'name' => 'P-0001', 'left' => 'restored in part, as stock changed since']],
            Csv::read(Project::read($undo->get('errorFile'))),
        );
        $this->console->output('reindex', '--check');
    }

    public function test_custom_fields_and_currencies_go_back_around_an_edit(): void
    {
        $this->create('A', ['custom.a' => 'old', 'custom.b' => 'old', 'price.USD' => 11]);
        $job = $this->track("product_number,custom.a,custom.b,price,price.USD\nA,feed,feed,12,13");
        $this->update('A', ['custom.b' => 'hand', 'price.USD' => 14]);

        self::assertCount(1, $this->undoInPart($job));

        self::assertSame(['a' => 'old', 'b' => 'hand'], $this->product('A')->customFields());
        self::assertSame(['EUR' => 10.0, 'USD' => 14.0], $this->product('A')->prices()->gross());
    }

    public function test_a_new_product_that_was_worked_on_stays_with_all_that_it_needs(): void
    {
        $job = $this->track(self::catalog(4, ['categories' => 'Shoes', 'properties' => 'Size:S', 'custom.a' => 'x']));
        $this->update('P-0001', ['description' => 'By hand']);
        $this->update('P-0002', ['tags' => 'By hand']);
        $this->update('P-0003', ['name' => 'By hand']);

        self::assertSame(
            [
                'category "Shoes": not removed, as some product uses it',
                'custom field "a": not removed, as some product uses it',
                'custom field set "fujin_import": not removed, as some custom field uses it',
                'product "P-0001": not removed, as description changed since',
                'product "P-0002": not removed, as tag changed since',
                'product "P-0003": not removed, as name changed since',
                'property group "Size": not removed, as some property option uses it',
                'property option "S": not removed, as some product uses it',
            ],
            $this->undoInPart($job),
        );

        self::assertSame(['P-0001' => 1, 'P-0002' => 1, 'P-0003' => 1], $this->all('active'));
        $this->assertUnchangedBy("product_number,categories,properties,custom.a\nP-0001,Shoes,Size:S,x");
    }

    public function test_tier_prices_go_back_whole_or_not_at_all(): void
    {
        array_map($this->shop->addRule(...), ['Trade', 'Club']);
        $this->import(self::catalog(2, ['advanced_prices' => 'Trade:1:9|Trade:10:8']));
        $former = $this->product('P-0002')->tiers();
        $job = $this->track(self::catalog(2, ['advanced_prices' => 'Trade:1:7']));
        $this->update('P-0001', ['advanced_prices' => 'Trade:1:7|Trade:5:6']);
        $edited = $this->product('P-0001')->tiers();

        self::assertCount(1, $this->undoInPart($job));

        self::assertEquals([$edited, $former], [$this->product('P-0001')->tiers(), $this->product('P-0002')->tiers()]);
    }

    public function test_what_was_deleted_since_costs_only_its_own_link(): void
    {
        $this->import(self::catalog(2, ['categories' => 'Gone|Here', 'manufacturer' => 'Gone']));
        $job = $this->track(self::catalog(2, ['categories' => 'Feed', 'manufacturer' => 'Feed', 'price' => 1]));
        $this->sql->execute(
            "DELETE c FROM category c JOIN category_translation t ON category_id = id WHERE name = 'Gone'",
        );
        $this->sql->execute('DELETE m FROM product_manufacturer m JOIN product_manufacturer_translation
            ON product_manufacturer_id = id WHERE name = "Gone"');
        $this->sql->execute("DELETE FROM product WHERE product_number = 'P-0002'");

        $left = $this->undoInPart($job);

        self::assertSame(
            [
                'manufacturer "Feed": not removed, as some product uses it',
                'product "P-0001": restored in part, as the former category has been deleted since, '
                    . 'and the former manufacturer has been deleted since',
            ],
            array_values(preg_grep('/Feed|P-0001/', $left)),
        );
        self::assertCount(1, preg_grep('/not restored, as it has been deleted since/', $left));
        self::assertSame(['EUR' => 10.0], $this->product('P-0001')->prices()->gross());
        self::assertCount(1, $this->product('P-0001')->categories());
    }

    public function test_a_number_that_another_product_has_taken_costs_only_that_product(): void
    {
        $this->import([self::newProduct('A'), self::newProduct('B')]);
        ['A' => $a, 'B' => $b] = $this->all('LOWER(HEX(id))');
        $job = $this->track("id,product_number\n{$a},A2\n{$b},B2", '--match-by=id');
        $this->create('A');

        [$left] = $this->undoInPart($job);

        self::assertStringContainsString('"A2": not restored, as the database answered: Duplicate entry', $left);
        self::assertSame(['A', 'A2', 'B'], array_keys($this->all('id')));
    }

    public function test_a_job_that_a_later_one_overwrote_can_be_undone_after_it(): void
    {
        $this->create('A');
        $before = CatalogState::of($this->sql);
        [$first, $second] = [$this->track("product_number,price\nA,11"), $this->track("product_number,price\nA,12")];

        self::assertCount(1, $this->undoInPart($first));
        $this->undo($second);
        $this->undo($first);

        $this->assertState($before);
    }
}
