<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Import\Derived;

use Fujin\Shuttle\Tests\Support\Engine;
use Fujin\Shuttle\Tests\Support\Json;
use Fujin\Shuttle\Tests\Support\PendingWork;

/** What only a real shop's plugin asks of the engine. */
final class RequestTest extends DerivedTestCase
{
    public function test_the_probe_picks_the_edition_that_agrees_with_uncommitted_rows(): void
    {
        $this->create('A', ['categories' => 'Kitchen']);
        $shopware = $this->database->server->connect($this->database->name);
        $shopware->pdo->beginTransaction();
        $shopware->execute('UPDATE product SET display_group = MD5(HEX(id))');
        $shopware->execute("UPDATE product_search_keyword SET ranking = 1 WHERE keyword = 'A'");

        $derived = $this->derived(['probe' => [
            'products' => $this->ids('product'),
            'categories' => $this->ids('category'),
        ]]);

        self::assertSame('6.6', $derived['editions']['product.variant-listing']);
        self::assertSame(['product.search-keyword'], array_keys($derived['fallbacks']));
        self::assertContains('product.seo-url', $derived['native']);
    }

    public function test_a_probe_that_cannot_see_its_products_vouches_for_nothing(): void
    {
        $derived = $this->derived(['probe' => ['products' => [md5('none')], 'categories' => $this->ids('category')]]);

        self::assertSame([], $derived['native']);
        self::assertStringContainsString('second connection', $derived['fallbacks']['product.stock']);
    }

    public function test_parts_that_a_plugin_changes_stay_owed_and_unwritten(): void
    {
        $this->import([self::newProduct('A', ['tags' => 'Sale'])], '--reindex=none');
        $derive = [
            'off' => ['product.stock' => 'it is decorated'],
            'inheritedAssociations' => ['tax', 'bundles'],
            'idFields' => ['bundle_ids'],
        ];

        $derived = $this->derived(['reindex' => ['check' => false], 'derive' => $derive]);

        self::assertSame(
            [
                'product.inheritance' => 'products have the inherited association bundles',
                'product.many-to-many-id-field' => 'products have the id list bundle_ids',
                'product.stock' => 'it is decorated',
            ],
            $derived['fallbacks'],
        );
        self::assertSame(['A'], (new PendingWork($this->sql))->names()['derived_products:19']);
        self::assertSame(
            ['product.inheritance', 'product.many-to-many-id-field', 'product.stock'],
            $this->staleParts(),
        );
    }

    /** @return list<int|string|null> */
    private function ids(string $table): array
    {
        return $this->sql->column("SELECT LOWER(HEX(id)) FROM {$table}");
    }

    /**
     * @param array<string, mixed> $request
     * @return array<array-key, mixed>
     */
    private function derived(array $request): array
    {
        $connection = ['database' => $this->database->name] + get_object_vars($this->database->server);
        $request += ['connection' => $connection, 'workDirectory' => sys_get_temp_dir(), 'owner' => 'test'];
        $engine = Engine::php('-r', 'echo Fujin\Shuttle\Native\Run::start(stream_get_contents(STDIN))->report();');

        return Json::decode(
            $engine->setInput(json_encode($request, JSON_THROW_ON_ERROR))->mustRun()->getOutput(),
        )['derived'];
    }
}
