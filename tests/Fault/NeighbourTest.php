<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Fault;

use Fujin\Shuttle\Tests\Fault\Support\FaultTestCase;
use Fujin\Shuttle\Tests\Fault\Support\Feed;
use Fujin\Shuttle\Tests\Support\Checkout;
use Fujin\Shuttle\Tests\Support\Csv;
use Fujin\Shuttle\Tests\Support\Result;
use Fujin\Shuttle\Tests\Support\StoredRows;
use Fujin\Shuttle\Tests\Support\Wait;

/** A merchant, another profile or customers work on the same rows. */
final class NeighbourTest extends FaultTestCase
{
    /** @dataProvider seeds */
    public function test_a_category_and_an_option_that_are_deleted_between_the_passes(int $seed): void
    {
        $this->untilItHits($seed, function (): bool {
            // A run takes this lock for its first write.
            $lock = "CONCAT('fujin:references:', DATABASE())";
            $this->rig->sql->execute("DO GET_LOCK({$lock}, 0)");
            $run = $this->start();
            Wait::until(
                'the first pass is done',
                fn(): bool => $this->rig->sql->count("information_schema.processlist WHERE state = 'User lock'") > 0,
            );
            $hits = $this->deleteSpares();
            $this->rig->sql->execute("DO RELEASE_LOCK({$lock})");
            $this->assertSurvived($run);

            return $hits;
        });
    }

    /** @dataProvider seeds */
    public function test_a_category_and_an_option_that_are_deleted_while_writing(int $seed): void
    {
        $this->untilItHits($seed, function (): bool {
            $run = $this->startUntilWriting();
            $hits = $this->deleteSpares();
            $this->assertSurvived($run);

            return $hits;
        });
    }

    /** @dataProvider seeds */
    public function test_two_profiles_with_the_same_products_and_categories(int $seed): void
    {
        $this->untilItHits($seed, function (): bool {
            $families = Feed::families($this->rig->images);
            $all = count($families);
            $families = $this->dice->some($families, $all, $all);
            $parts = [
                array_slice($families, offset: 0, length: intdiv(3 * $all, num2: 4)),
                array_slice($families, intdiv($all, num2: 4)),
            ];
            $profiles = array_map($this->profile(...), ['first', 'second'], $parts);
            $runs = array_map(fn(string $id) => $this->rig->console->startCommand(
                'run-profile',
                $id,
                '--json',
            ), $profiles);

            $created = 0;
            foreach ($runs as $run) {
                $result = new Result($run);
                self::assertSame(
                    ['finished', []],
                    [
                        $result->get('status'),
                        preg_grep('/on request|its own row has failed/', $result->errors(), PREG_GREP_INVERT),
                    ],
                    $result->output,
                );
                $created += $result->get('created');
            }
            self::assertSame($this->rig->sql->count('product') - $this->rig->sql->count('saved.product'), $created);
            // Siblings are in the order in which they were first named.
            $this->clean->assertSameCatalog('after_category_id', 'after_category_version_id');

            return $this->rig->sql->value('SELECT MAX(started_at) < MIN(finished_at) FROM fujin_job') === 1;
        });
    }

    /**
     * @dataProvider seeds
     * @see https://github.com/shopware/shopware/issues/19335
     */
    public function test_orders_for_the_same_products(int $seed): void
    {
        $this->untilItHits($seed, function (): bool {
            $sql = $this->rig->sql;
            $products = array_map(strval(...), $sql->column('SELECT id FROM product ORDER BY product_number'));
            $sold = array_fill_keys($products, value: 0);
            for ($run = $this->start(); $run->isRunning(); usleep(2000)) {
                $run->checkTimeout();
                (new Checkout($sql))->order($cart = $this->dice->some($products, least: 1, most: 4));
                foreach ($cart as $product) {
                    ++$sold[$product];
                }
            }

            // Only if no sale was lost does this give the stock of a clean run.
            foreach ($sold as $product => $units) {
                $sql->execute(
                    "UPDATE product SET stock = stock + {$units}, available_stock = available_stock + {$units},
                    sales = sales - {$units} WHERE id = ?",
                    (string) $product,
                );
            }
            $this->assertSurvived($run);

            return array_sum($sold) > 0;
        });
    }

    /** @return bool false if a product has them already, whose links the run would not know to be gone */
    private function deleteSpares(): bool
    {
        $sql = $this->rig->sql;
        $category = (new StoredRows($sql, 'category'))->id(Feed::SPARE_CATEGORY);
        $option = (new StoredRows($sql, 'property_group_option'))->id(Feed::SPARE_OPTION);
        $sql->execute('START TRANSACTION');
        $sql->execute('SELECT id FROM category WHERE id = ? FOR UPDATE', $category);
        $areSpare = $sql->value('SELECT 1 FROM product_category WHERE category_id = ?', $category) === null;
        if ($areSpare) {
            $sql->execute('DELETE FROM category WHERE id = ?', $category);
            $sql->execute('DELETE FROM property_group_option WHERE id = ?', $option);
            // As Shopware does when it deletes them.
            $sql->execute('DELETE FROM seo_url WHERE foreign_key = ?', $category);
        }
        $sql->execute('COMMIT');

        return $areSpare;
    }

    /** @param list<list<array<string, int|string>>> $families */
    private function profile(string $name, array $families): string
    {
        $folder = $this->rig->folder;
        $file = $folder->write("{$name}.csv", Csv::write(array_merge(...$families)));
        $definition = ['name' => $name, 'dataType' => 'product', 'filePath' => $file, 'options' => ['batchSize' => 4]];

        return trim($this->rig->console->output('profile:import', $folder->write(
            'profile.json',
            json_encode($definition),
        )));
    }
}
