<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Bench;

use Fujin\Shuttle\Tests\Support\Database;
use Fujin\Shuttle\Tests\Support\Folder;

/** Each data type at each size: its import, its export, and the import of that export. */
final readonly class TypeSuite
{
    /** Each group gets a shop of its own. With each type goes what counts the rows that its import has written. */
    private const GROUPS = [
        [
            'product' => 'product',
            'product_variants' => 'product WHERE parent_id IS NOT NULL',
            'product_extra' => 'product_cross_selling',
            'inventory' => 'product WHERE stock > 1000',
        ],
        ['category' => 'category WHERE parent_id IS NOT NULL'],
        [
            'entities_metadata' =>
                '(SELECT name FROM property_group_translation UNION SELECT name FROM product_manufacturer_translation
                UNION SELECT name FROM property_group_option_translation) names WHERE name LIKE "'
                    . Generator::MARK
                    . '%"',
        ],
        ['rules' => "rule WHERE name LIKE '" . Generator::MARK . "%'"],
    ];

    /** An export holds all that the shop has: here the variants too, and each product's five properties and two fields. */
    private const EXPORTED_PER_ROW = ['inventory' => 2, 'product_extra' => 8];

    private Folder $folder;

    public function __construct(
        private Bench $bench,
        private Side $ours,
    ) {
        $this->folder = new Folder();
    }

    /** @param list<int> $sizes */
    public function run(array $sizes): void
    {
        $writes = 0;
        foreach ($sizes as $size) {
            foreach (self::GROUPS as $group) {
                $steps = array_map(fn(string $type): array => $this->scenarios(
                    $type,
                    $size,
                    $group[$type],
                ), array_keys($group));
                $this->bench->run(array_merge(...$steps), [$this->ours]);
                foreach (array_column($steps, column_key: 2) as $again) {
                    $writes += $again->summary($this->ours)->writeStatements;
                }
            }
        }
        echo "\n";
        Target::atMost(0, $writes, 'Imports of an export: write statements');
    }

    /** @return list<Scenario> */
    private function scenarios(string $type, int $size, string $written): array
    {
        $file = (new Generator($size))->write($type, $this->folder);
        $export = $this->folder->path("{$type}-export.csv");
        $exportSize = $size * (self::EXPORTED_PER_ROW[$type] ?? 1);
        $imported = static fn(Database $database): int => $database->sql->count($written);
        $exported = static fn(): int => Lines::count($export, holding: Generator::MARK);

        return [
            new Scenario("{$type}: import", Job::import($type, $file, $size, $imported)),
            new Scenario("{$type}: export", Job::export($type, $export, $exportSize, $exported)),
            new Scenario("{$type}: export back in", Job::import($type, $export, $exportSize, $exported)),
        ];
    }
}
