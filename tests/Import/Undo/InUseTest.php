<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Import\Undo;

use Fujin\Shuttle\Tests\Support\ImportTestCase;
use Fujin\Shuttle\Tests\Support\Orders;
use Fujin\Shuttle\Tests\Support\Undoing;

final class InUseTest extends ImportTestCase
{
    use Undoing;

    private const VARIANTS = "product_number,parent_product_number,variant_options\nS,P,Size:S\nM,P,Size:M\nL,P,Size:L";

    private const FAMILY =
        "product_number,parent_product_number,variant_options,name,price,tax_rate\n"
            . "P,,,Shirt,10,19\nS,P,Size:S,,,\nM,P,Size:M,,,\nL,P,Size:L,,,";

    public function test_an_ordered_product_is_deactivated_and_keeps_only_its_own_category(): void
    {
        $row = static fn(string $number): array => self::newProduct($number, ['categories' => "Of {$number}"]);
        $job = $this->track(array_map($row, ['A', 'B', 'C']), '--batch-size=1');
        (new Orders($this->sql))->place('B', 1);
        $this->shop->editProduct('B', ['stock' => -1]);

        self::assertSame(
            [
                'category "Of B": not removed, as some product uses it',
                'product "B": deactivated instead of removed, as it has been ordered; it stays inactive until you activate it',
            ],
            $this->undoInPart($job),
        );

        self::assertSame(['B' => 0], $this->all('active'));
        self::assertSame(
            [null],
            $this->sql->column('SELECT after_category_id FROM category WHERE parent_id IS NOT NULL'),
        );
        $this->console->output('reindex', '--check');
    }

    public function test_an_ordered_variant_takes_its_new_parent_off_sale(): void
    {
        $job = $this->track(self::FAMILY, '--batch-size=1');
        (new Orders($this->sql))->place('M', 1);

        $this->undoInPart($job);

        self::assertSame(['M' => 0, 'P' => 0], $this->all('active'));
        self::assertSame(1, $this->product('P')->get('child_count'));
    }

    public function test_a_new_parent_that_was_edited_keeps_its_variants(): void
    {
        $job = $this->track(self::FAMILY, '--batch-size=1');
        $this->update('P', ['description' => 'By hand']);

        self::assertContains('product "S": not removed, as its parent stays', $this->undoInPart($job));

        $this->assertUnchangedBy(self::FAMILY);
    }

    public function test_a_variant_that_stays_can_still_be_chosen(): void
    {
        $this->create('P');
        $job = $this->track(self::VARIANTS, '--batch-size=1');
        $this->update('M', ['ean' => '1']);
        $main = json_encode(['mainVariantId' => bin2hex($this->product('L')->id)], JSON_THROW_ON_ERROR);
        $this->shop->editProduct('P', ['variant_listing_config' => $main]);

        $this->undoInPart($job);

        self::assertSame(['L', 'M', 'P'], array_keys($this->all('id')));
        self::assertSame(['Size=L', 'Size=M'], $this->product('P')->options('product_configurator_setting'));
    }

    public function test_what_a_rule_names_stays(): void
    {
        $job = $this->track([self::newProduct('A', ['manufacturer' => 'Acme'])]);
        $id = bin2hex((string) $this->product('A')->get('product_manufacturer_id'));
        $condition = [[
            'type' => 'cartLineItemOfManufacturer',
            'value' => ['operator' => '=', 'manufacturerIds' => [$id]],
        ]];
        $this->import([[
            'name' => 'Sale',
            'conditions' => json_encode($condition, JSON_THROW_ON_ERROR),
        ]], '--type=rules');

        self::assertSame(['manufacturer "Acme": not removed, as some rule uses it'], $this->undoInPart($job));

        self::assertSame([], $this->all('id'));
    }

    public function test_siblings_stay_one_chain_around_a_new_category_that_stays(): void
    {
        $this->import("category_path\nA\nB", '--type=category');
        $job = $this->track("category_path\nX\nB\nY\nA\nZ", '--type=category');
        $this->create('P', ['categories' => 'Y']);

        self::assertCount(1, $this->undoInPart($job));

        $links = $this->sql->pairs(
            "SELECT COALESCE(HEX(after_category_id), ''), HEX(id) FROM category WHERE level = 2",
        );
        $names = $this->sql->pairs('SELECT HEX(category_id), name FROM category_translation WHERE name IS NOT NULL');
        $chain = [];
        for ($id = $links[''] ?? null; $id !== null; $id = $links[$id] ?? null) {
            $chain[] = $names[$id];
        }
        self::assertEqualsCanonicalizing(['A', 'B', 'Y'], $chain);
        self::assertSame(['A', 'B'], array_values(array_diff($chain, ['Y'])));
        $this->console->output('reindex', '--check');
    }
}
