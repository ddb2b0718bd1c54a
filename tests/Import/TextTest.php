<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Import;

use Fujin\Shuttle\Tests\Support\ImportTestCase;

final class TextTest extends ImportTestCase
{
    public function test_harmless_plain_text_is_kept_whole(): void
    {
        $names = [
            'size <5 cm',
            'a < b > c',
            'Tom &amp; Jerry & Co',
            ' spaced ',
            'O\'Neil "6\\8" 100% ?',
            '🪑 椅子',
            str_repeat('ä', times: 255),
        ];
        $rows = array_map(static fn(string $name): array => self::newProduct(md5($name), ['name' => $name]), $names);

        self::assertSame([], $this->import($rows)->warnings());
        self::assertSame($names, array_map(fn(string $name): mixed => $this->product(md5($name))->text(
            'name',
        ), $names));
        $this->assertUnchangedBy($rows);
    }

    public function test_tags_in_plain_text_are_stripped_with_a_warning(): void
    {
        $result = $this->create('A', ['name' => 'Oak <b>chair</b>']);

        self::assertSame('Oak chair', $this->product('A')->text('name'));
        self::assertStringStartsWith('row 2, name: ', $result->onlyWarning());
    }

    public function test_text_that_the_dal_would_cut_and_that_could_open_a_tag_is_refused(): void
    {
        $this->assertRowRefused(self::newProduct('A', ['name' => 'a<b']), 'row 2, name: ', 'a<b');
    }

    public function test_a_cell_of_spaces_is_blank(): void
    {
        $this->create('A', ['ean' => '1']);

        $this->assertUnchangedBy("product_number,name,ean,stock\nA,  , , \n");
    }

    public function test_a_change_of_case_or_accent_is_a_change(): void
    {
        $this->create('A', ['name' => 'Bar', 'ean' => 'x']);
        $this->update('A', ['name' => 'Bär', 'ean' => 'X']);

        self::assertSame(['Bär', 'X'], [$this->product('A')->text('name'), $this->product('A')->get('ean')]);
    }

    public function test_allowed_html_survives(): void
    {
        $html = "<h2>Oak</h2>\n<p class=\"lead\">Größe <strong>M</strong></p><ul><li><a href=\"https://example.com/a\">More</a></li></ul>";
        $this->create('A', ['description' => $html]);

        self::assertSame($html, $this->product('A')->text('description'));
    }

    /**
     * @testWith ["<p>Oak</p><script>evil()</script>"]
     *           ["<p onclick=\"evil()\">Oak</p>"]
     *           ["<a href=\"javascript:evil()\">Oak</a>"]
     *           ["<a href=\" JaVa&#115;cript:evil()\">Oak</a>"]
     *           ["<img src=\"/oak.jpg\" alt=\"\" onerror=\"evil()\">Oak"]
     *           ["<p style=\"background: url(javascript:evil())\">Oak</p>"]
     *           ["<p style=\"width: expression(evil())\">Oak</p>"]
     *           ["<iframe src=\"/evil\"></iframe>Oak"]
     */
    public function test_html_outside_the_allow_list_is_removed(string $html): void
    {
        $this->create('A', ['description' => $html]);

        $stored = (string) $this->product('A')->text('description');
        self::assertStringContainsString('Oak', $stored);
        self::assertStringNotContainsString('evil', $stored);
        $this->assertUnchangedBy([['product_number' => 'A', 'description' => $html]]);
    }

    public function test_allowed_css_survives_beside_forbidden_css(): void
    {
        $this->create('A', ['description' => '<p style="color: #f00; position: fixed">Oak</p>']);

        self::assertMatchesRegularExpression(
            '~^<p style="color: ?#f00;?">Oak</p>$~',
            (string) $this->product('A')->text('description'),
        );
    }

    public function test_a_cell_equal_to_the_stored_text_is_unchanged_before_any_sanitizing(): void
    {
        $texts = ['name' => 'a<b', 'description' => '<iframe src="/video"></iframe><P>Oak'];
        $this->create('A');
        $this->sql->execute('UPDATE product_translation SET name = ?, description = ?', ...array_values($texts));

        $this->assertUnchangedBy([['product_number' => 'A'] + $texts]);
    }
}
