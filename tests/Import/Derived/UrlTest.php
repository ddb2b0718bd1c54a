<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Import\Derived;

use Fujin\Shuttle\Tests\Support\PendingWork;

final class UrlTest extends DerivedTestCase
{
    private const OWES_URL = 'derived_products:1024';

    public function test_a_former_url_redirects_until_it_is_taken_again(): void
    {
        $this->useProductTemplate('{{ product.translated.name }}');
        $this->create('A', ['name' => 'Kettle']);
        $this->update('A', ['name' => 'Pot']);
        self::assertSame(['Kettle A former', 'Pot A'], $this->urls());

        $this->create('B', ['name' => 'kettle']);
        $this->update('A', ['name' => 'POT']);

        self::assertSame(['kettle B', 'POT A'], $this->urls());
    }

    public function test_the_url_of_a_hidden_product_is_free(): void
    {
        $this->useProductTemplate('{{ product.translated.name }}');
        $this->create('A', ['name' => 'Kettle']);
        $this->update('A', ['active' => 0]);
        self::assertSame(['Kettle A deleted'], $this->urls());

        $this->create('B', ['name' => 'Kettle']);

        self::assertSame(['Kettle B'], $this->urls());
    }

    public function test_a_url_in_use_is_left_to_shopware(): void
    {
        $this->useProductTemplate('{{ product.translated.name }}');
        $this->create('A', ['name' => 'Kettle']);

        $left = $this->create('B', ['name' => 'kettle'])->get('derived')['left'];

        self::assertSame(['Kettle A'], $this->urls());
        self::assertSame(
            ['product.seo-url' => ['count' => 1, 'reason' => 'another product or category has the same URL']],
            $left,
        );
        self::assertSame(['B'], (new PendingWork($this->sql))->names()[self::OWES_URL]);
    }

    public function test_two_runs_that_claim_the_same_urls_and_words_lose_no_row(): void
    {
        $this->useProductTemplate('{{ product.translated.name }}');
        $rows = static fn(string $prefix, array $order): array => array_map(
            static fn(int $n): array => self::newProduct("{$prefix}-{$n}", ['name' => 'Kettle model' . ($n % 100)]),
            $order,
        );

        $runs = [
            $this->start($rows('A', range(1, end: 300)), '--batch-size=20'),
            $this->start($rows('B', range(300, end: 1)), '--batch-size=20'),
        ];

        foreach ($runs as $run) {
            self::assertSame(0, $run->wait(), $run->getOutput());
        }
        self::assertSame([600, 100], [$this->sql->count('product'), count($this->urls())]);
        self::assertCount(500, (new PendingWork($this->sql))->names()[self::OWES_URL]);
        self::assertSame([], $this->staleParts());
    }
}
