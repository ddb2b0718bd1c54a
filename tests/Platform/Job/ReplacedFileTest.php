<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Platform\Job;

use Fujin\Shuttle\Tests\Platform\Job\Support\JobTestCase;
use Fujin\Shuttle\Tests\Support\Project;

/** What happens when one file takes the place of another. */
final class ReplacedFileTest extends JobTestCase
{
    private const FEED = "product_number,stock\nA,1\n";

    public function test_an_export_does_not_replace_what_another_profile_imports(): void
    {
        file_put_contents("{$this->storage}/monday.csv", self::FEED);
        symlink('monday.csv', "{$this->storage}/latest.csv");
        $this->save(['filePath' => 'latest.csv']);
        $this->save(['filePath' => 'tomorrow.csv']);
        foreach (['latest.csv', 'monday.csv', 'tomorrow.csv'] as $path) {
            $export = $this->save(['transferMode' => 'export', 'filePath' => $path]);

            self::assertHas(
                ['refused' => 'INVALID', 'field' => 'filePath'],
                $this->api('RunApi::run', $export, [], 'user'),
            );
        }
        self::assertSame(self::FEED, Project::read("{$this->storage}/latest.csv"));
    }

    public function test_a_job_does_not_offer_a_later_export_as_its_own(): void
    {
        $profile = $this->save(['transferMode' => 'export', 'filePath' => 'out/catalog.csv']);
        $first = $this->press($profile);
        $this->create('A');
        $second = $this->press($profile);

        self::assertHas(['hasExportFile' => true], $this->job($second));
        self::assertHas(['refused' => 'NOT_FOUND'], $this->api('JobApi::exportFile', $first));
    }

    public function test_an_upload_goes_when_its_profile_lets_go_of_it_unless_a_job_needs_it(): void
    {
        [$idle, $busy] = [$this->save(), $this->save(['options' => ['syncRowThreshold' => 0]])];
        foreach ([$idle, $busy] as $profile) {
            $this->api('FileApi::upload', $profile, "{$profile}.csv", $this->folder->write('upload', self::FEED));
        }
        $this->press($busy);
        foreach ([$idle, $busy] as $profile) {
            $this->save(['id' => $profile, 'transferMode' => 'export']);
        }

        self::assertSame(["{$busy}.csv"], array_map(basename(...), glob("{$this->storage}/uploads/*/*/*")));
    }
}
