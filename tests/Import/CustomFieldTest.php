<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Import;

use Fujin\Shuttle\Tests\Support\ImportTestCase;
use Fujin\Shuttle\Tests\Support\Json;

final class CustomFieldTest extends ImportTestCase
{
    /** @see https://github.com/shopware/shopware/issues/4794 */
    public function test_a_cell_changes_only_its_own_field(): void
    {
        $this->create('A', ['custom.a' => 'x', 'custom.b' => 'kept']);
        $this->assertUnchangedBy("product_number,custom.a\nA,\n");

        $this->update('A', ['custom.a' => 'y']);
        self::assertSame(['a' => 'y', 'b' => 'kept'], $this->product('A')->customFields());

        $this->update('A', ['custom.a' => '__CLEAR__']);
        self::assertSame(['b' => 'kept'], $this->product('A')->customFields());
    }

    public function test_the_three_notations_mix_and_merge_by_key(): void
    {
        $this->create('A', ['custom.a' => '1', 'custom_b' => '2', 'custom_fields' => '{"c": "3", "d": "4"}']);
        $this->update('A', ['custom_fields' => '{"c": "Größe"}']);

        self::assertSame(['a' => '1', 'b' => '2', 'c' => 'Größe', 'd' => '4'], $this->product('A')->customFields());
    }

    public function test_clear_on_the_json_column_removes_all_fields(): void
    {
        $this->create('A', ['custom.a' => 'x', 'custom.b' => 'y']);
        $this->update('A', ['custom_fields' => '__CLEAR__']);

        self::assertSame([], $this->product('A')->customFields());
    }

    public function test_each_language_has_its_own_values(): void
    {
        $this->create('A', [
            'custom.a' => 'oak',
            'custom.a.de-DE' => 'Eiche',
            'custom_fields.de-DE' => '{"b": "Holz"}',
        ]);

        self::assertSame(['a' => 'oak'], $this->product('A')->customFields());
        self::assertSame(['a' => 'Eiche', 'b' => 'Holz'], $this->product('A')->customFields('de-DE'));
    }

    public function test_new_fields_join_one_set_that_the_admin_shows_on_products(): void
    {
        $this->create('A', ['custom.cell' => '12']);
        $this->create('B', ['custom_fields' => '{"flag": true, "amount": 2.5, "word": "x", "tree": {"a": [1]}}']);

        self::assertSame(
            ['amount' => 'float', 'cell' => 'text', 'flag' => 'bool', 'tree' => 'json', 'word' => 'text'],
            $this->sql->pairs("SELECT f.name, f.type FROM custom_field f JOIN custom_field_set s ON s.id = f.set_id
                WHERE s.name = 'fujin_import' AND s.active AND f.active ORDER BY f.name"),
        );
        self::assertSame(['product'], $this->sql->column('SELECT entity_name FROM custom_field_set_relation'));
        $config = Json::decode($this->sql->value("SELECT config FROM custom_field WHERE name = 'cell'"));
        self::assertSame('text', $config['customFieldType']);
        self::assertArrayHasKey('en-GB', $config['label']);
        self::assertSame(
            ['amount' => 2.5, 'flag' => 1, 'tree' => ['a' => [1]], 'word' => 'x'],
            $this->product('B')->customFields(),
        );
    }

    /** @return iterable<array{string, string, mixed}> */
    public static function typedValues(): iterable
    {
        yield ['int', '12', 12];
        yield ['float', '2.5', 2.5];
        // The DAL encodes only the type `bool`, as it does a boolean column.
        yield ['bool', '1', 1];
        yield ['bool', '0', 0];
        yield ['switch', '1', true];
        yield ['text', '007', '007'];
        yield ['text', '<b>bold</b>', 'bold'];
        yield ['html', '<b>bold</b><script>alert(1)</script>', '<b>bold</b>'];
        yield ['json', '{"a": [1, "2"]}', ['a' => [1, '2']]];
    }

    /** @dataProvider typedValues */
    public function test_a_cell_takes_the_type_of_its_field(string $type, string $cell, mixed $stored): void
    {
        $this->shop->addCustomField('a', $type);
        $this->create('A', ['custom.a' => $cell]);

        self::assertSame(['a' => $stored], $this->product('A')->customFields());
        $this->assertUnchangedBy([['product_number' => 'A', 'custom.a' => $cell]]);
    }

    /**
     * @testWith ["int"]
     *           ["float"]
     *           ["bool"]
     *           ["datetime"]
     */
    public function test_a_cell_that_does_not_fit_the_type_is_refused(string $type): void
    {
        $this->shop->addCustomField('a', $type);

        $this->assertRowRefused(self::newProduct('A', ['custom.a' => 'abc']), 'row 2, custom.a: "abc"');
    }

    public function test_a_name_that_twig_cannot_address_is_not_created(): void
    {
        $this->assertRowRefused(
            self::newProduct('A', ['custom_fields' => '{"two words": "x"}']),
            'row 2, custom_fields: ',
            'two words',
        );
    }
}
