<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Import;

use Fujin\Shuttle\Tests\Support\ImportTestCase;

/** How names find what they refer to, and what is created when they do not. */
final class ReferenceTest extends ImportTestCase
{
    public function test_what_is_missing_is_created_once_and_reported(): void
    {
        $cells = [
            'manufacturer' => 'Acme',
            'categories' => 'Men > Hats',
            'properties' => 'Color:Red|Color:Blue',
            'tags' => 'New',
        ];
        $created = [
            'category' => 2,
            'product_manufacturer' => 1,
            'property_group' => 1,
            'property_group_option' => 2,
            'tag' => 1,
        ];
        $before = array_map($this->sql->count(...), array_keys($created));
        $result = $this->import(self::catalog(40, $cells), '--batch-size=3', '--concurrency=8');

        self::assertSame($created, $result->get('references'));
        foreach (array_keys($created) as $index => $table) {
            self::assertSame($before[$index] + $created[$table], $this->sql->count($table), $table);
        }
    }

    public function test_a_name_matches_exactly_or_else_ignoring_case(): void
    {
        $upper = $this->shop->addManufacturer('ACME');
        $lower = $this->shop->addManufacturer('acme');
        $bolt = $this->shop->addManufacturer('Bölt');
        $this->import([
            self::newProduct('A', ['manufacturer' => 'ACME']),
            self::newProduct('B', ['manufacturer' => 'acme']),
            self::newProduct('C', ['manufacturer' => 'BÖLT']),
        ]);

        self::assertSame(['A' => $upper, 'B' => $lower, 'C' => $bolt], $this->all('product_manufacturer_id'));
        $this->assertRowRefused(self::newProduct('D', ['manufacturer' => 'Acme']), 'row 2, manufacturer: ', 'Acme');
    }

    public function test_names_that_only_the_collation_holds_equal_stay_apart(): void
    {
        $this->create('A', ['tags' => 'Maße|Bär']);
        $this->create('B', ['tags' => 'Masse|Bar']);

        self::assertSame(['Bar', 'Masse'], $this->product('B')->tags());
    }

    public function test_new_names_that_differ_only_in_case_are_created_once(): void
    {
        $this->import([self::newProduct('A', ['tags' => 'Sale']), self::newProduct('B', ['tags' => 'SALE'])]);

        self::assertSame(['Sale'], $this->product('B')->tags());
    }

    public function test_a_no_break_space_makes_no_second_option(): void
    {
        $this->create('A', ['properties' => 'Size:10 cm']);
        $this->create('B', ['properties' => "Size:10\u{a0}cm"]);

        self::assertSame(['Size=10 cm'], $this->product('B')->properties());
    }

    public function test_one_option_name_in_two_groups_is_two_options(): void
    {
        $this->create('A', ['properties' => 'Color:Red|Wine:Red']);

        self::assertSame(['Color=Red', 'Wine=Red'], $this->product('A')->properties());
    }

    /**
     * @testWith ["unit", "Furlong", "Furlong"]
     *           ["delivery_time", "Someday", "Someday"]
     *           ["tax_rate", "16", "16"]
     *           ["visibility", "Moon:all", "Moon"]
     *           ["advanced_prices", "Friends:1:5", "Friends"]
     */
    public function test_the_shops_settings_are_never_created(string $header, string $cell, string $name): void
    {
        $this->assertRowRefused(self::newProduct('A', [$header => $cell]), "row 2, {$header}: ", $name);
    }

    /**
     * @testWith ["autoCreateCategories", "categories", "Unknown"]
     *           ["autoCreateManufacturers", "manufacturer", "Unknown"]
     *           ["autoCreatePropertyOptions", "properties", "Unknown:Unknown"]
     *           ["autoCreateCustomFields", "custom_fields", "{\"Unknown\": 1}"]
     */
    public function test_a_setting_turns_creating_off(string $setting, string $header, string $cell): void
    {
        $this->shop->configure("FujinShuttle.config.{$setting}", false);

        $this->assertRowRefused(self::newProduct('A', [$header => $cell]), "row 2, {$header}: ", 'Unknown');
    }

    public function test_a_dry_run_names_what_it_would_create(): void
    {
        $log = $this->import([self::newProduct('A', ['categories' => 'Kitchen/Tea'])], '--dry-run')->get('log');

        self::assertContains('would create as category: "Kitchen/Tea"', array_column($log, 'message'));
    }
}
