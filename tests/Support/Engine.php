<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Support;

use Symfony\Component\Process\Process;

/** Runs the extension without the plugin, for what the plugin's own checks would catch first. */
final class Engine
{
    private const SCRIPT = <<<'PHP'
        try {
            echo json_decode(Fujin\Shuttle\Native\Run::start(stream_get_contents(STDIN))->report())->status;
        } catch (Fujin\Shuttle\Native\EngineException $error) {
            echo (new ReflectionClass($error))->getShortName(), ': ', $error->getMessage();
        }
        PHP;

    /**
     * @param array<string, mixed> $changes to a dry run of the example catalog; see docs/engine-interface.md
     * @return string the report's status, or the exception's class and message
     */
    public static function run(Database $database, array $changes): string
    {
        $server = $database->server;
        $request = array_replace_recursive([
            'dataType' => 'product',
            'file' => Project::path('docs/examples/product.csv'),
            'errorFile' => null,
            'workDirectory' => sys_get_temp_dir(),
            'owner' => null,
            'connection' => ['socket' => null, 'database' => $database->name, 'tls' => null] + get_object_vars($server),
            'options' => ['dryRun' => true],
            'shop' => ['categoryLayout' => null],
        ], $changes);

        return self::php('-r', self::SCRIPT)
            ->setInput(json_encode($request, JSON_THROW_ON_ERROR))
            ->mustRun()
            ->getOutput();
    }

    /** PHP with the extension loaded. */
    public static function php(string ...$arguments): Process
    {
        return new Process([PHP_BINARY, '-d', 'extension="' . Project::extension() . '"', ...$arguments]);
    }
}
