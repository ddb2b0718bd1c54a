<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Platform\Format;

use Fujin\Shuttle\Tests\Support\ImportTestCase;
use Fujin\Shuttle\Tests\Support\Project;
use Fujin\Shuttle\Tests\Support\Result;

/** Numbers, dates and identifiers as spreadsheets write them. */
final class StyleTest extends ImportTestCase
{
    public function test_signs_of_currency_and_percent_settle_a_column_too(): void
    {
        $this->import("product_number;name;price;price.USD;tax\nA;Oak;1.234 €;$1,500.00;19 %\nB;Ash;EUR 9,50;;7,0%\n");

        self::assertSame(['EUR' => 1_234.0, 'USD' => 1_500.0], $this->product('A')->prices()->gross());
        $this->assertRowRefused(['product_number' => 'A', 'price' => '$12'], 'row 2, price: "$12"', 'currency');
    }

    public function test_an_expression_computes_with_both_signs(): void
    {
        $rules = '{"columns": {"price": {"expression": "(gross * (1 - discount / 100))|round(2)"}}}';
        $mapping = '--mapping=' . $this->folder->write('mapping.json', $rules);
        $this->import("product_number;name;gross;discount\nA;Oak;1.234,50 €;15 %\n", $mapping);

        self::assertSame(['EUR' => 1_049.33], $this->product('A')->prices()->gross());
    }

    public function test_a_date_with_slashes_is_settled_by_its_column_or_by_the_option(): void
    {
        $this->assertRowRefused(self::newProduct('A', ['release_date' => '03/04/2027']), 'row 2', '--date-order');

        $this->import("product_number,name,price,release_date\nA,Oak,1,03/04/2027\nB,Ash,1,04/30/2027\n");
        $this->update('B', ['release_date' => '03/04/2027'], '--date-order=dmy');
        self::assertSame(['A' => '2027-03-04', 'B' => '2027-04-03'], $this->all('CAST(DATE(release_date) AS CHAR)'));
    }

    public function test_an_unquoted_decimal_comma_in_every_row_is_not_taken_for_a_trailing_separator(): void
    {
        $file = "product_number,name,price,stock\nA,Oak,12,50,\nB,Ash,9,99,\n";
        $errors = $this->importWithoutWrites($file)->expect(Result::BAD_ROWS)->errors();
        self::assertStringStartsWith('row 3, price: "9" may have lost its decimals', $errors[3]);

        $this->import($file, '--decimal-mark=.');
        $this->import("product_number,name,price,stock\nC,Elm,12,5,\nD,Fir,9.5,6,\n");
        self::assertSame(['A' => 50, 'B' => 99, 'C' => 5, 'D' => 6], $this->all('stock'));
    }

    public function test_thousands_do_not_become_decimals_in_the_error_file(): void
    {
        $result = $this->tryImport("product_number,name,price,stock\nA,Oak,\"9,50\",1\nB,Ash,1.234,abc\n");
        $corrected = preg_replace('/abc$/', replacement: '3', subject: Project::read($result->get('errorFile')));

        $this->import($corrected);
        self::assertSame(['EUR' => 1_234.0], $this->product('B')->prices()->gross());
    }

    /**
     * @testWith ["4.006.381.333.931"]
     *           ["4006381333931,00"]
     */
    public function test_an_ean_in_the_format_of_an_amount_fails_the_row(string $ean): void
    {
        $this->assertRowRefused(self::newProduct('A', ['ean' => $ean]), 'row 2, ean: ', 'spreadsheet');
    }

    public function test_an_ean_keeps_the_leading_zeros_that_a_spreadsheet_has_dropped(): void
    {
        $this->create('A', ['ean' => '0012345678905']);
        $warning = $this->update('A', ['ean' => '12345678905'])->onlyWarning();

        self::assertStringContainsString('leading zeros', $warning);
        self::assertSame(['A' => '0012345678905'], $this->all('ean'));
    }
}
