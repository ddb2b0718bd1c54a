<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Platform;

use Fujin\Shuttle\Tests\Support\Engine;
use Fujin\Shuttle\Tests\Support\ImportTestCase;
use Fujin\Shuttle\Tests\Support\Project;
use Fujin\Shuttle\Tests\Support\Result;
use Symfony\Component\Process\Process;

final class ExtensionTest extends ImportTestCase
{
    public function test_the_stubs_declare_what_the_extension_does(): void
    {
        $script = __DIR__ . '/describe-native-classes.php';
        $stubs = (new Process([PHP_BINARY, $script, Project::path('stubs/fujin_shuttle.php')]))->mustRun()->getOutput();

        self::assertStringContainsString('Run::start', $stubs);
        self::assertSame($stubs, Engine::php($script)->mustRun()->getOutput());
    }

    public function test_a_missing_extension_gives_one_error_that_says_how_to_load_it(): void
    {
        $arguments = ['fujin:shuttle:run', Project::path('docs/examples/product.csv'), '--json'];
        $console = new Process([PHP_BINARY, Project::path('php/Sandbox/console.php'), ...$arguments]);
        $console->start(env: ['DATABASE_URL' => $this->database->url()]);

        (new Result($console))->expectFailure('fujin_shuttle', 'extension=');
        self::assertSame(0, $this->sql->count('product'));
    }

    /** @return iterable<array{string, array<string, mixed>}> */
    public static function faults(): iterable
    {
        yield ['OptionException', ['options' => ['batchSize' => 0]]];
        yield ['FileException', ['file' => __DIR__ . '/absent.csv']];
        yield ['DatabaseException', ['connection' => ['database' => 'fujin_test_absent']]];
    }

    /**
     * @dataProvider faults
     * @param array<string, mixed> $changes
     */
    public function test_errors_arrive_as_typed_exceptions(string $class, array $changes): void
    {
        self::assertStringStartsWith("{$class}: ", Engine::run($this->database, $changes));
    }

    public function test_the_shops_allow_list_decides_what_html_survives(): void
    {
        $file = $this->folder->write(
            'a.csv',
            "product_number,name,price,description\nA,Oak,10,<p><b>Oak</b> <i>chair</i></p>\n",
        );
        $html = [
            'enabled' => true,
            'decodeEntities' => false,
            'sets' => ['basic' => ['tags' => ['p', 'i'], 'attributes' => []]],
            'fields' => ['product_translation.description' => ['sets' => ['basic']]],
        ];

        self::assertSame('finished', Engine::run($this->database, [
            'file' => $file,
            'options' => ['dryRun' => false],
            'shop' => ['html' => $html],
        ]));
        self::assertSame('<p>Oak <i>chair</i></p>', $this->product('A')->text('description'));
    }

    public function test_a_new_category_stores_the_layout_that_the_plugin_names(): void
    {
        $layout = $this->sql->value('SELECT id FROM cms_page');
        Engine::run($this->database, [
            'options' => ['dryRun' => false],
            'shop' => ['categoryLayout' => bin2hex((string) $layout)],
        ]);

        self::assertSame(
            [$layout],
            $this->sql->column('SELECT DISTINCT cms_page_id FROM category WHERE parent_id IS NOT NULL'),
        );
    }

    public function test_loading_it_starts_no_thread_since_fpm_forks_afterwards(): void
    {
        self::assertSame('1', Engine::php('-r', 'echo count(glob("/proc/self/task/*"));')->mustRun()->getOutput());
    }
}
