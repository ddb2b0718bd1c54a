<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Platform\Mapping;

use Fujin\Shuttle\Tests\Platform\Job\Support\JobTestCase;

final class ProfileTest extends JobTestCase
{
    private const FILE = "Art.-Nr.;Titel;EK;Aktiv;Lager\nA;<b>Kettle</b>;1.234;1;Nord\nB;Pot;n/a;0;Nord\nC;Mug;2,50;1;Süd\n";

    private const MAPPING = [
        'columns' => [
            'price' => ['expression' => 'EK * 2'],
            'tax_rate' => ['value' => 19],
            // PHP decodes these keys to a list.
            'active' => ['from' => 'Aktiv', 'values' => ['0' => 'ja', '1' => 'nein']],
        ],
        'filter' => "Lager == 'Nord'",
    ];

    private const ALIASES = [
        ['field' => 'art.-nr.', 'alias' => 'product_number'],
        ['field' => 'Titel', 'alias' => 'name'],
    ];

    public function test_a_mapping_and_aliases_survive_the_profiles_file_and_run_together(): void
    {
        $profile = $this->profile(self::FILE, ['mapping' => self::MAPPING], ['columns' => self::ALIASES]);
        $file = $this->folder->write('profile.json', $this->console->output('profile:export', $profile));
        $this->api('ProfileApi::delete', $profile);
        $this->console->output('profile:import', $file);

        self::assertHas(['created' => 1, 'errors' => 1, 'skipped' => 1], $this->job($this->press($profile))['stats']);
        self::assertSame(['EUR' => 2468.0], $this->product('A')->prices()->gross());
        self::assertSame(0, $this->product('A')->get('active'));
    }

    public function test_the_preview_suggests_columns_and_shows_a_draft_as_stored_without_saving_it(): void
    {
        $profile = $this->profile(self::FILE);
        $draft = $this->api('FileApi::preview', $profile, [
            'options' => ['mapping' => self::MAPPING],
            'columns' => self::ALIASES,
        ]);

        self::assertSame([[], [], ['price'], ['active'], []], array_column($draft['columns'], 'feeds'));
        self::assertEqualsCanonicalizing(
            ['product_number', 'name', 'price', 'tax_rate', 'active'],
            $draft['stored']['columns'],
        );
        [$good, $bad, $filtered] = $draft['stored']['rows'];
        self::assertEquals(
            ['product_number' => 'A', 'name' => 'Kettle', 'price' => '2468', 'tax_rate' => '19', 'active' => false],
            array_combine($draft['stored']['columns'], array_column($good['cells'], 'value')),
        );
        self::assertHas(['row' => 3, 'skipped' => false, 'error' => 'price (from EK): "n/a" is not a number'], $bad);
        self::assertHas(['row' => 4, 'skipped' => true, 'error' => null], $filtered);

        $saved = $this->api('FileApi::preview', $profile);
        self::assertSame(
            ['product_number', 'name', 'purchase_price_net', 'active', null],
            array_column($saved['columns'], 'suggestion'),
        );
        self::assertSame([null, 'product_number'], [$draft['stored']['missingKey'], $saved['stored']['missingKey']]);
    }

    public function test_a_mapping_with_a_mistake_can_be_opened_but_not_run(): void
    {
        foreach (['EK *' => 'is not an expression', 'VK' => 'the file has no column "VK"'] as $filter => $message) {
            $profile = $this->profile(self::FILE, ['mapping' => ['columns' => [], 'filter' => $filter]]);
            $preview = $this->api(
                'FileApi::upload',
                $profile,
                'new.csv',
                $this->folder->write('upload', self::FILE),
            )['preview'];

            self::assertStringContainsString($message, $preview['mappingError']);
            self::assertHas(['count' => 3, 'stored' => null], $preview);
            self::assertStringContainsString($message, $this->job($this->press($profile))['error']);
        }
    }

    public function test_uploading_the_wrong_file_loses_no_alias(): void
    {
        $profile = $this->profile(self::FILE, fields: ['columns' => self::ALIASES]);
        $this->api('FileApi::upload', $profile, 'wrong.csv', $this->folder->write('upload', "a,b\n1,2\n"));
        $attached = $this->api('FileApi::upload', $profile, 'right.csv', $this->folder->write('upload', self::FILE));

        self::assertSame(
            ['product_number', 'name', 'EK', 'Aktiv', 'Lager'],
            array_column($attached['columns'], 'alias'),
        );
    }

    public function test_slices_count_each_filtered_and_failed_row_once(): void
    {
        $row = static fn(int $n): array => self::newProduct("P{$n}", ['n' => $n === 7 ? 'x' : $n]);
        $profile = $this->profile(array_map($row, range(1, end: 3000)), ['mapping' => ['filter' => 'n % 10 > 0']]);
        $job = $this->press($profile);
        $slices = 0;
        while (in_array($job, $this->takeQueue(), strict: true)) {
            $this->work($job, seconds: 8);
            ++$slices;
        }

        self::assertGreaterThan(1, $slices);
        self::assertHas(['status' => 'finished', 'total' => 3000, 'processed' => 3000], $this->job($job));
        self::assertHas(['created' => 2699, 'errors' => 1, 'skipped' => 300], $this->job($job)['stats']);
    }
}
