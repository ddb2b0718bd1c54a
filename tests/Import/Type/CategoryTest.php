<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Import\Type;

use Fujin\Shuttle\Tests\Support\ImportTestCase;
use Fujin\Shuttle\Tests\Support\Json;
use Fujin\Shuttle\Tests\Support\PendingWork;
use Fujin\Shuttle\Tests\Support\StoredRows;

final class CategoryTest extends ImportTestCase
{
    protected const TYPE = 'category';

    private StoredRows $categories;

    protected function setUp(): void
    {
        parent::setUp();
        $this->categories = new StoredRows($this->sql, 'category');
    }

    public function test_a_category_stores_each_column_and_blank_cells_keep_them(): void
    {
        $cells = [
            'active' => 0,
            'visible' => 0,
            'type' => 'link',
            'external_link' => 'https://example.com/?a=1&b=2',
            'description' => '<p>Hats</p>',
            'meta_title' => 'Title',
            'meta_description' => 'About',
            'keywords' => 'felt, wool',
        ];
        $this->import([['category_path' => 'Men > Hats', 'name.de-DE' => 'Hüte', 'custom.banner' => 'Wide'] + $cells]);

        self::assertSame(array_values($cells), $this->categories->get('Hats', implode(', ', array_keys($cells))));
        self::assertSame(['external'], $this->categories->get('Hats', 'link_type'));
        self::assertSame(['Hüte'], $this->categories->get('Hats', 'name', 'de-DE'));
        self::assertSame(['banner' => 'Wide'], Json::decode($this->categories->get('Hats', 'custom_fields')[0]));
        self::assertContains('category', $this->sql->column('SELECT entity_name FROM custom_field_set_relation'));
        self::assertSame([1, 1, 'page'], $this->categories->get('Men', 'active, visible, type'));
        $this->assertUnchangedBy([
            ['category_path' => 'Men > Hats', 'name' => ''] + array_fill_keys(array_keys($cells), value: ''),
        ]);
    }

    public function test_clear_removes_a_value(): void
    {
        $this->import("category_path,meta_title,name.de-DE,custom.a,custom.b\nMen,Title,Herren,1,2\n");
        $this->import("category_path,meta_title,name.de-DE,custom.a\nMen,__CLEAR__,__CLEAR__,__CLEAR__\n");

        self::assertSame([null], $this->categories->get('Men', 'meta_title'));
        self::assertNull($this->categories->get('Men', 'name', 'de-DE')[0] ?? null);
        self::assertSame(['b' => '2'], Json::decode($this->categories->get('Men', 'custom_fields')[0]));
    }

    /** @see https://github.com/shopware/shopware/issues/4826 */
    public function test_children_may_precede_their_parent(): void
    {
        $file = "category_path,visible\nMen > Shoes,\nMen > Hats,\nMen,0\n";

        self::assertSame(['created' => 3], $this->import($file, '--batch-size=1')->counts());
        self::assertSame([['Men'], ['Shoes', 'Hats']], [$this->children('Home'), $this->children('Men')]);
        self::assertSame([0], $this->categories->get('Men', 'visible'));
        $this->assertUnchangedBy($file);
    }

    /**
     * @testWith ["D C B A", "D C B A"]
     *           ["D B", "A D C B"]
     *           ["C", "A B C D"]
     *           ["E", "A B C D E"]
     *           ["E A B C D", "E A B C D"]
     *           ["B A B", "B A C D"]
     */
    public function test_siblings_take_the_order_of_the_file(string $rows, string $order): void
    {
        $this->import("category_path\nA\nB\nC\nD\n");
        $file = "category_path\n" . strtr($rows, [' ' => "\n"]);
        $this->import($file);

        self::assertSame(explode(' ', $order), $this->children('Home'));
        $this->assertUnchangedBy($file);
    }

    public function test_a_new_order_is_a_change_that_the_navigation_is_owed(): void
    {
        $this->import("category_path\nA\nB\n");
        $work = new PendingWork($this->sql);
        $work->settle();
        $file = "category_path\nB\nA\n";
        $dry = $this->importWithoutWrites($file, '--dry-run');

        self::assertArrayHasKey('updated', $dry->counts());
        self::assertSame($dry->counts(), $this->import($file)->counts());
        self::assertContains('B', $work->names()[PendingWork::CATEGORIES]);
    }

    public function test_a_name_renames_the_leaf_and_the_file_can_run_again(): void
    {
        $this->create('A', ['categories' => 'Men > Hats']);
        $file = "category_path,name\nMen,Gentlemen\nMen > Hats,Caps\nMen > Belts,Leather belts\n";
        $this->import($file);

        self::assertSame(['Home/Gentlemen/Caps'], $this->product('A')->categories());
        self::assertSame(['Caps', 'Leather belts'], $this->children('Gentlemen'));
        $this->assertUnchangedBy($file);
    }

    public function test_a_rename_never_makes_twins(): void
    {
        $this->import("category_path\nMen\nWomen\n");

        $this->assertRowRefused(['category_path' => 'Men', 'name' => 'Women'], 'row 2, category_path: ', 'renamed');
    }

    public function test_two_rows_cannot_rename_to_one_name(): void
    {
        $this->import("category_path\nA\nB\n");

        self::assertSame([3], array_keys($this->tryImport("category_path,name\nA,X\nB,X\n")->errors()));
        self::assertSame(['X', 'B'], $this->children('Home'));
    }

    /**
     * @testWith ["category_path", ""]
     *           ["category_path", "Men > > Hats"]
     *           ["category_path", ">"]
     *           ["category_path", "__CLEAR__"]
     *           ["name", "__CLEAR__"]
     *           ["visible", "__CLEAR__"]
     *           ["type", "shelf"]
     *           ["active", "maybe"]
     *           ["custom_fields", "{broken"]
     */
    public function test_a_bad_row_creates_no_level_and_no_field(string $column, string $cell): void
    {
        $this->assertRowRefused(
            [$column => $cell] + ['category_path' => 'Men > Hats', 'custom.a' => 'x'],
            "row 2, {$column}: ",
        );
    }

    public function test_a_bad_row_leaves_no_gap_among_its_siblings(): void
    {
        $result = $this->tryImport("category_path,active\nA,1\nB,maybe\nC,1\nD,maybe\nD > E,1\n");

        self::assertSame([3, 5], array_keys($result->errors()));
        self::assertSame([['A', 'C', 'D'], ['E']], [$this->children('Home'), $this->children('D')]);
    }

    public function test_a_row_that_the_database_refuses_fails_alone(): void
    {
        $this->sql->execute("CREATE TRIGGER veto BEFORE INSERT ON category_translation FOR EACH ROW
            IF NEW.name = 'B' THEN SIGNAL SQLSTATE '45000'; END IF");

        self::assertSame([3], array_keys($this->tryImport("category_path\nA\nB\nC\n")->errors()));
        self::assertSame(['A', 'C'], $this->children('Home'));
    }

    public function test_the_entry_point_of_a_sales_channel_cannot_become_a_link(): void
    {
        $this->assertRowRefused(['category_path' => '> Home', 'type' => 'link'], 'row 2, type: ');
    }

    public function test_a_path_may_start_at_a_root_or_at_another_category(): void
    {
        $this->import("category_path\n> Footer > Help\n");
        $this->import("category_path\nReturns\n", '--parent-category=' . bin2hex($this->categories->id('Help')));

        self::assertSame([null], $this->categories->get('Footer', 'parent_id'));
        self::assertSame([['Help'], ['Returns']], [$this->children('Footer'), $this->children('Help')]);
    }

    public function test_a_category_file_creates_though_products_may_not(): void
    {
        $this->shop->configure('FujinShuttle.config.autoCreateCategories', false);
        $this->import("category_path\nMen > Hats\nMen\n");

        self::assertSame(['Hats'], $this->children('Men'));
    }

    public function test_a_description_is_sanitized(): void
    {
        $this->import([['category_path' => 'Men', 'description' => '<p onclick="x()">Hats</p><script>x()</script>']]);

        self::assertSame(['<p>Hats</p>'], $this->categories->get('Men', 'description'));
    }

    /** @return list<int|string|null> in the order of their chain, which must be unbroken */
    private function children(string $parent): array
    {
        $id = $this->categories->id($parent);
        $next = $this->sql->pairs("SELECT COALESCE(after_category_id, ''), id FROM category WHERE parent_id = ?", $id);
        $names = $this->categories->names();
        $chain = [];
        for ($child = $next[''] ?? null; $child !== null; $child = $next[$child] ?? null) {
            $chain[] = $names[$child];
        }
        self::assertCount((int) $this->sql->value('SELECT COUNT(*) FROM category WHERE parent_id = ?', $id), $chain);

        return $chain;
    }
}
