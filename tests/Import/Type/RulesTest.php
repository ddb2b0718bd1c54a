<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Import\Type;

use Fujin\Shuttle\Tests\Support\ImportTestCase;
use Fujin\Shuttle\Tests\Support\Json;
use Fujin\Shuttle\Tests\Support\PendingWork;

final class RulesTest extends ImportTestCase
{
    protected const TYPE = 'rules';

    private const AMOUNT = '{"type":"cartCartAmount","value":{"operator":">=","amount":100}}';
    private const GUEST = '{"type":"customerIsGuest","value":{"isGuest":true}}';

    /** @return iterable<string, array{string, string}> */
    public static function conditions(): iterable
    {
        [$amount, $guest] = [self::AMOUNT, self::GUEST];

        yield 'a list' => ["[{$guest},{$amount}]", 'or(and(customerIsGuest cartCartAmount))'];
        yield 'one condition' => [$amount, 'or(and(cartCartAmount))'];
        yield 'an empty list' => ['[]', 'or(and(alwaysValid))'];
        yield 'alternatives' => [
            "{\"type\":\"orContainer\",\"children\":[{$amount},{$guest}]}",
            'or(and(cartCartAmount) and(customerIsGuest))',
        ];
        yield 'a nested tree' => [
            "[{$guest},{\"type\":\"orContainer\",\"children\":[{$amount},{$guest}]}]",
            'or(and(customerIsGuest or(cartCartAmount customerIsGuest)))',
        ];
    }

    /** @dataProvider conditions */
    public function test_conditions_are_stored_as_the_rule_builder_does(string $cell, string $tree): void
    {
        $rows = [['name' => 'Big', 'conditions' => $cell]];

        self::assertSame(['created' => 1], $this->import($rows)->counts());
        self::assertSame($tree, $this->tree());
        $this->assertUnchangedBy($rows);
    }

    public function test_a_rule_stores_each_column_and_blank_cells_keep_them(): void
    {
        $this->import([[
            'name' => 'Big',
            'priority' => 5,
            'description' => 'Large carts',
            'conditions' => self::AMOUNT,
            'areas' => '["product"]',
            'module_types' => '{"types":["price"]}',
        ]]);

        self::assertSame([5, 'Large carts', 0], array_map($this->rule(...), ['priority', 'description', 'invalid']));
        self::assertSame([['product'], ['types' => ['price']]], [
            Json::decode($this->rule('areas')),
            Json::decode($this->rule('module_types')),
        ]);
        self::assertSame(
            ['amount' => 100, 'operator' => '>='],
            Json::decode($this->sql->value(
                "SELECT value FROM rule_condition WHERE type = 'cartCartAmount' AND rule_id = ?",
                $this->rule('id'),
            )),
        );
        $this->assertUnchangedBy("name,priority,description,conditions,areas,module_types\nBig,,,,,\n");

        $this->import("name,description,module_types\nBig,__CLEAR__,__CLEAR__\n");
        self::assertNull($this->rule('COALESCE(description, module_types)'));
    }

    public function test_spacing_and_key_order_are_no_change(): void
    {
        $this->import([['name' => 'Big', 'conditions' => self::AMOUNT]]);
        $respelled = '[ {"value": {"amount": 100.0, "operator": ">="}, "type": "cartCartAmount"} ]';

        $this->assertUnchangedBy([['name' => 'Big', 'conditions' => $respelled]]);
    }

    public function test_new_conditions_replace_the_old_and_drop_the_payload(): void
    {
        $this->import([['name' => 'Big', 'conditions' => self::AMOUNT]]);
        $this->sql->execute("UPDATE rule SET payload = 'stale', invalid = 1 WHERE name = 'Big'");
        $work = new PendingWork($this->sql);
        $work->settle();

        self::assertSame(['updated' => 1], $this->import([['name' => 'Big', 'conditions' => self::GUEST]])->counts());
        self::assertSame(['or(and(customerIsGuest))', null, 0], [
            $this->tree(),
            $this->rule('payload'),
            $this->rule('invalid'),
        ]);
        self::assertSame(['rules' => ['Big']], $work->names());
    }

    public function test_the_areas_of_an_existing_rule_stay_with_the_indexer(): void
    {
        $this->import([['name' => 'Big', 'conditions' => '[]', 'areas' => '["product"]']]);

        $this->assertUnchangedBy([['name' => 'Big', 'areas' => '["payment"]']]);
    }

    /** Such a rule must not hand its tier prices to everybody. */
    public function test_blank_conditions_never_make_a_rule_that_always_matches(): void
    {
        $this->tryImport("name,priority,conditions\nBig,1,\n");

        self::assertSame('', $this->tree());
    }

    /**
     * @testWith ["name", ""]
     *           ["priority", "high"]
     *           ["conditions", "{broken"]
     *           ["conditions", "[1]"]
     *           ["conditions", "{}"]
     *           ["conditions", "[{\"type\":\"\"}]"]
     *           ["conditions", "[{\"type\":\"cartCartAmount\",\"value\":100}]"]
     *           ["conditions", "[{\"type\":\"cartCartAmount\",\"amount\":100}]"]
     *           ["conditions", "{\"type\":\"andContainer\",\"children\":[]}"]
     *           ["areas", "product"]
     *           ["module_types", "{broken"]
     */
    public function test_a_bad_row_creates_nothing(string $column, string $cell): void
    {
        $this->assertRowRefused(
            [$column => $cell] + ['name' => 'Big', 'conditions' => self::AMOUNT],
            "row 2, {$column}: ",
        );
    }

    public function test_a_name_that_two_rules_have_fails_its_row(): void
    {
        $this->shop->addRule('Big');
        $this->shop->addRule('Big');

        $this->assertRowRefused(['name' => 'Big', 'priority' => 2], 'row 2, name: ');
    }

    public function test_repeats_of_a_name_are_one_rule(): void
    {
        $this->import([
            ['name' => 'Big', 'priority' => 2, 'conditions' => self::AMOUNT],
            ['name' => 'big', 'conditions' => self::GUEST],
        ]);

        self::assertSame([1, 2], [$this->sql->count("rule WHERE name = 'Big'"), $this->rule('priority')]);
        self::assertSame('or(and(customerIsGuest))', $this->tree());
    }

    public function test_tier_prices_survive_a_change_of_their_rule(): void
    {
        $this->import([['name' => 'Big', 'conditions' => self::AMOUNT]]);
        $this->create('A', ['advanced_prices' => 'Big:1:9']);
        $this->import([['name' => 'Big', 'conditions' => self::GUEST]]);

        self::assertSame(['EUR' => 9.0], $this->product('A')->tiers()['Big:1-']->gross());
    }

    private function rule(string $column): int|string|null
    {
        return $this->sql->value("SELECT {$column} FROM rule WHERE name = 'Big'");
    }

    /** Such as `or(and(alwaysValid))`. */
    private function tree(?string $parent = null): string
    {
        $types = $this->sql->pairs(
            'SELECT id, type FROM rule_condition WHERE rule_id = ? AND parent_id <=> ? ORDER BY position',
            $this->rule('id'),
            $parent,
        );
        $text = fn(string $id, string $type): string => strtr("{$type}({$this->tree($id)})", [
            'Container' => '',
            '()' => '',
        ]);

        return implode(' ', array_map($text, array_keys($types), $types));
    }
}
