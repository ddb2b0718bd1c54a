<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Platform\Job;

use Fujin\Shuttle\Tests\Platform\Job\Support\JobTestCase;

final class FormatTest extends JobTestCase
{
    public function test_an_upload_is_previewed_and_run_with_the_options_of_its_profile(): void
    {
        $record = '<p><product_number>A</product_number><name>Oak</name><price>1</price></p>';
        $file = $this->folder->write('upload', gzencode("<c><old>{$record}{$record}</old><new>{$record}</new></c>"));
        $profile = $this->save();
        $refusal = $this->api('FileApi::upload', $profile, 'feed.xml.gz', $file);
        self::assertStringContainsString('--record-path', $refusal['message']);

        $this->save(['id' => $profile, 'options' => ['recordPath' => 'new/p']]);
        $preview = $this->api('FileApi::upload', $profile, 'feed.xml.gz', $file)['preview'];
        $this->press($profile);

        self::assertSame([['A', 'Oak', '1']], $preview['rows']);
        self::assertSame('Oak', $this->product('A')->text('name'));
    }

    /**
     * @testWith [{"options": {"exportFormat": "xlsx"}}, "xlsx", "PK"]
     *           [{"filePath": "out/a.jsonl"}, "jsonl", "{"]
     *           [{"options": {"exportDelimiter": "tab", "decimalMark": ","}}, "csv", "product_number\t"]
     *
     * @param array<string, mixed> $fields
     */
    public function test_both_downloads_have_the_form_of_the_profile(array $fields, string $format, string $start): void
    {
        $this->create('A');
        $profile = $this->save(['transferMode' => 'export', ...$fields]);

        foreach ([
            $this->api('RunApi::export', $profile),
            $this->api('JobApi::exportFile', $this->press($profile)),
        ] as $download) {
            self::assertSame("Feed-export.{$format}", $download['name']);
            self::assertStringStartsWith($start, file_get_contents($download['file']));
        }
    }
}
