<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Import\Derived;

use Fujin\Shuttle\Tests\Support\Derived\ComparesStates;
use Fujin\Shuttle\Tests\Support\Derived\DerivedState;
use Fujin\Shuttle\Tests\Support\Derived\Recording;
use Fujin\Shuttle\Tests\Support\Derived\World;
use Fujin\Shuttle\Tests\Support\ImportTestCase;

/** Replays what tests/Shop/Derived recorded in the Shopware release that this schema is of. */
final class RecordingTest extends ImportTestCase
{
    use ComparesStates;

    /**
     * @testWith ["usual"]
     *           ["unusual"]
     */
    public function test_the_engine_derives_what_shopware_did(string $settings): void
    {
        $recording = Recording::read($this->sql, $settings);
        $root = (new World($this->sql, $recording->settings))->root;
        $this->console->output('reindex');

        foreach ($recording->replay() as $n => [$step, $expected]) {
            $this->take($step['type'], $step['content'], $root);

            self::assertSameState($expected, DerivedState::of($this->sql), "After step {$n}:\n{$step['content']}");
        }
    }

    private function take(string $type, string $content, string $root): void
    {
        if ($type !== 'sql') {
            $this->import($content, "--type={$type}", "--parent-category={$root}", '--batch-size=7');

            return;
        }
        array_map($this->sql->execute(...), explode(';', $content));
        $this->console->output('reindex');
    }
}
