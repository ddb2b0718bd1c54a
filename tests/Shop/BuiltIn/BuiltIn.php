<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Shop\BuiltIn;

use Fujin\Shuttle\Tests\Shop\Derived\ShopCopy;
use Fujin\Shuttle\Tests\Shop\Support\RealShop;
use Fujin\Shuttle\Tests\Support\Json;
use PHPUnit\Framework\Assert;

/** Shopware's own Import/Export in a copy of the shop. A profile is named as `product` or `cross_selling`. */
final readonly class BuiltIn
{
    /** What the samples' own profiles map beside the default's columns. */
    private const MORE_PRODUCT_COLUMNS = [
        'ean' => 'ean',
        'minPurchase' => 'min_purchase',
        'maxPurchase' => 'max_purchase',
        'purchaseSteps' => 'purchase_steps',
        'price.DEFAULT.listPrice.net' => 'list_price_net',
        'price.DEFAULT.listPrice.gross' => 'list_price_gross',
    ];

    public function __construct(
        private ShopCopy $copy,
    ) {}

    /**
     * Without the media columns, so that nothing is fetched.
     *
     * @return int how many rows it has imported
     */
    public function import(string $profile, string $path): int
    {
        $sql = $this->copy->sql;
        $name = "default_{$profile}";
        $mapping = Json::decode($sql->value(
            'SELECT mapping FROM import_export_profile WHERE technical_name = ?',
            $name,
        ));
        $columns =
            array_column($mapping, 'mappedKey', 'key') + ($profile === 'product' ? self::MORE_PRODUCT_COLUMNS : []);
        $mapping = [];
        foreach (preg_grep('/media/', $columns, PREG_GREP_INVERT) as $key => $header) {
            $mapping[] = ['key' => $key, 'mappedKey' => $header];
        }
        $sql->execute(
            'UPDATE import_export_profile SET mapping = ? WHERE technical_name = ?',
            json_encode($mapping, JSON_THROW_ON_ERROR),
            $name,
        );

        $process = $this->copy->start('import:entity', $path, 'tomorrow', "--profile-technical-name={$name}");
        Assert::assertSame(0, $process->wait(), $process->getOutput() . $process->getErrorOutput());
        $imported = (int) $sql->value('SELECT records FROM import_export_log WHERE activity = "import"');
        $this->removeFiles();

        return $imported;
    }

    public function export(string $profile): string
    {
        $id = $this->copy->sql->value(
            'SELECT LOWER(HEX(id)) FROM import_export_profile WHERE technical_name = ?',
            "default_{$profile}",
        );
        $file = RealShop::get()->exportBuiltIn((string) $id, $this->copy->environment());
        $this->removeFiles();

        return $file;
    }

    /** The copy shares the shop's folder of files. */
    private function removeFiles(): void
    {
        foreach ($this->copy->sql->column('SELECT path FROM import_export_file') as $path) {
            array_map(unlink(...), array_filter([RealShop::get()->root . "/files/{$path}"], is_file(...)));
        }
        $this->copy->sql->execute('DELETE FROM import_export_log');
        $this->copy->sql->execute('DELETE FROM import_export_file');
    }
}
