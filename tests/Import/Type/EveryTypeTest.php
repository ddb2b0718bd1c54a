<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Import\Type;

use Fujin\Shuttle\Tests\Support\DataTypes;
use Fujin\Shuttle\Tests\Support\ImportTestCase;
use Fujin\Shuttle\Tests\Support\Project;
use Fujin\Shuttle\Tests\Support\Result;

/** What holds for all data types, shown with the examples of the docs and of `fujin:shuttle:template`. */
final class EveryTypeTest extends ImportTestCase
{
    public function test_the_examples_of_the_docs_import_as_their_dry_runs_say_and_only_once(): void
    {
        foreach (DataTypes::ALL as $type) {
            $this->assertImportsOnce(Project::read(Project::path("docs/examples/{$type}.csv")), $type);
        }
    }

    public function test_the_examples_of_the_command_import_as_their_dry_runs_say_and_only_once(): void
    {
        foreach (DataTypes::ALL as $type) {
            $this->assertImportsOnce($this->console->output('template', "--type={$type}", '--example'), $type);
        }
    }

    public function test_each_template_and_each_export_of_an_empty_shop_imports_and_writes_nothing(): void
    {
        foreach (DataTypes::ALL as $type) {
            $template = $this->console->output('template', "--type={$type}");
            self::assertSame(1, substr_count($template, needle: "\n"));
            foreach ([$template, $this->exportText("--type={$type}")] as $file) {
                $result = $this->importWithoutWrites($file, "--type={$type}")->expect(Result::CLEAN);
                self::assertSame([], self::complaints($result), $type);
            }
        }
    }

    public function test_a_file_without_the_key_or_cut_off_is_refused(): void
    {
        foreach (DataTypes::ALL as $type) {
            $example = Project::read(Project::path("docs/examples/{$type}.csv"));
            $this->importWithoutWrites("{$example}\"", "--type={$type}")->expectFailure('cut off');
            $this->importWithoutWrites("description,stock\nx,1\n", "--type={$type}")->expectFailure('no column');
        }
    }

    public function test_a_file_of_another_type_does_not_pass_for_products(): void
    {
        $this->import(Project::read(Project::path('docs/examples/product.csv')));
        foreach (['rules', 'entities_metadata', 'category', 'product_extra'] as $type) {
            $this->importWithoutWrites(Project::read(Project::path("docs/examples/{$type}.csv")))->expectFailure(
                'column',
            );
        }
    }

    public function test_no_type_is_left_out_here(): void
    {
        $error = $this->tryImport('', '--type=furniture')->get('error');

        self::assertEqualsCanonicalizing(DataTypes::ALL, explode(', ', explode(' one of ', $error)[1]));
    }

    private function assertImportsOnce(string $file, string $type): void
    {
        $dry = $this->importWithoutWrites($file, "--type={$type}", '--dry-run');
        $real = $this->import($file, "--type={$type}");

        self::assertGreaterThan(0, $real->get('success'), $type);
        self::assertSame([], self::complaints($real), $type);
        self::assertSame([$real->counts(), $real->get('references')], [$dry->counts(), $dry->get('references')], $type);
        $this->assertUnchangedBy($file, "--type={$type}");
    }

    /** @return list<string> the warnings, but for that of Shopware 6.6 about the column `type` */
    private static function complaints(Result $result): array
    {
        return array_values(preg_grep('/this Shopware does not have it/', $result->warnings(), PREG_GREP_INVERT));
    }
}
