<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Import;

use Fujin\Shuttle\Tests\Support\Defaults;
use Fujin\Shuttle\Tests\Support\ImportTestCase;
use Fujin\Shuttle\Tests\Support\Project;
use Fujin\Shuttle\Tests\Support\Snapshot;

/** Only the difference between file and shop is written. */
final class RerunTest extends ImportTestCase
{
    public function test_the_example_imports_cleanly(): void
    {
        $result = $this->import(self::example());

        self::assertSame([['created' => 7], []], [$result->counts(), $result->warnings()]);
        self::assertSame(['Home/Kitchen/Coffee/Brewing', 'Home/Sale'], $this->product('KT-100')->categories());
    }

    /** @see https://github.com/shopware/shopware/issues/276 */
    public function test_the_same_file_again_keeps_the_same_rows_with_the_same_ids(): void
    {
        $this->import(self::example());

        self::assertSame([4, 7], [$this->sql->count('product_price'), $this->sql->count('product_visibility')]);
        $this->assertUnchangedBy(self::example());
    }

    /** Equal content alone would not notice a row that is deleted and inserted again. */
    public function test_the_same_file_again_attempts_no_write(): void
    {
        $fresh = new Snapshot($this->sql);
        $this->import(self::example());
        $this->forbidWrites(...$fresh->changedTables());

        self::assertSame(['unchanged' => 7], $this->import(self::example())->counts());
    }

    public function test_a_hand_edit_heals_on_the_next_run_and_nothing_else_is_written(): void
    {
        $this->import(self::example());
        $this->shop->editProduct('KT-100', ['stock' => 1]);
        $this->sql->execute('DELETE FROM product_tag WHERE product_id = ?', $this->product('DR-300')->id);
        $this->forbidWrites(
            'product_translation',
            'product_category',
            'product_property',
            'product_visibility',
            'product_price',
        );

        self::assertSame(['updated' => 2, 'unchanged' => 5], $this->import(self::example())->counts());
        self::assertSame([42, ['Gift']], [$this->product('KT-100')->get('stock'), $this->product('DR-300')->tags()]);
    }

    public function test_a_price_that_the_admin_saved_is_equal_whatever_its_key_order(): void
    {
        $this->create('A');
        $this->shop->editProduct('A', [
            'price' => strtr('{"cEURO": {"net": 100, "gross": 119, "linked": true, "listPrice": null, "currencyId": "EURO",
                "percentage": null, "regulationPrice": null}}', [
                'EURO' => Defaults::EURO,
            ]),
        ]);

        $this->assertUnchangedBy("product_number,price\nA,119.00\n");
    }

    private static function example(): string
    {
        return Project::read(Project::path('docs/examples/product.csv'));
    }

    private function forbidWrites(string ...$tables): void
    {
        foreach ($tables as $table) {
            foreach (['INSERT', 'UPDATE', 'DELETE'] as $event) {
                $this->sql->execute("CREATE TRIGGER {$table}_{$event} BEFORE {$event} ON {$table} FOR EACH ROW
                    SIGNAL SQLSTATE '45000' SET MESSAGE_TEXT = '{$event} on {$table}'");
            }
        }
    }
}
