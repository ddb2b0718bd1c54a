<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Import;

use Fujin\Shuttle\Tests\Support\ImportTestCase;
use Fujin\Shuttle\Tests\Support\PendingWork;

final class PendingWorkTest extends ImportTestCase
{
    public function test_new_products_and_categories_are_owed_with_the_categories_parent(): void
    {
        $this->create('A', ['categories' => 'Men > Hats']);

        self::assertSame(
            [PendingWork::CATEGORIES => ['Hats', 'Home', 'Men'], PendingWork::NEW_PRODUCTS => ['A']],
            (new PendingWork($this->sql))->names(),
        );
    }

    /** @return iterable<string, array{array<string, string>, array<string, list<string>>}> */
    public static function changes(): iterable
    {
        yield 'stock' => [['stock' => '5'], [PendingWork::PRODUCTS => ['A']]];
        yield 'price' => [['price' => '5'], [PendingWork::PRODUCTS => ['A']]];
        yield 'price and stock' => [['price' => '5', 'stock' => '5'], [PendingWork::PRODUCTS => ['A']]];
        yield 'name and stock' => [['name' => 'Ash', 'stock' => '5'], [PendingWork::PRODUCTS => ['A']]];
        yield 'visibility' => [['visibility' => 'Storefront:link'], [PendingWork::PRODUCTS => ['A']]];
        yield 'a first tier' => [
            ['advanced_prices' => 'VIP:1:5'],
            [PendingWork::PRODUCTS => ['A'], 'rules' => ['VIP']],
        ];
        yield 'a removed tier' => [
            ['advanced_prices' => 'Trade:none'],
            [PendingWork::PRODUCTS => ['A'], 'rules' => ['Trade']],
        ];
    }

    /**
     * @dataProvider changes
     * @param array<string, string> $cells
     * @param array<string, list<string>> $owed
     */
    public function test_a_change_owes_only_the_work_that_it_causes(array $cells, array $owed): void
    {
        $this->shop->addRule('Trade');
        $this->shop->addRule('VIP');
        $this->import([self::newProduct('A', ['advanced_prices' => 'Trade:1:9']), self::newProduct('B')]);
        $work = new PendingWork($this->sql);
        $work->settle();
        $this->import([self::newProduct('A', $cells), self::newProduct('B')]);

        self::assertSame($owed, $work->names());
    }

    public function test_reindex_none_owes_nothing(): void
    {
        $this->import(self::catalog(1, ['categories' => 'Men']), '--reindex=none');

        self::assertSame([], (new PendingWork($this->sql))->names());
    }

    public function test_no_product_is_committed_without_the_record_of_its_work(): void
    {
        $this->sql->execute(
            "CREATE TRIGGER veto BEFORE INSERT ON fujin_pending_work FOR EACH ROW SIGNAL SQLSTATE '45000'",
        );

        self::assertArrayNotHasKey('created', $this->importWithoutWrites(self::catalog(2))->counts());
    }
}
