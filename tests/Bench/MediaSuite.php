<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Bench;

use Fujin\Shuttle\Tests\Support\Csv;
use Fujin\Shuttle\Tests\Support\Database;
use Fujin\Shuttle\Tests\Support\Folder;
use Fujin\Shuttle\Tests\Support\Media\ImageServer;

/** New products with one image of 50 kB each, from the command's start until they are indexed. */
final readonly class MediaSuite
{
    private const DELAY_SECONDS = 0.05;

    private const CONNECTIONS = 16;

    private Folder $folder;

    public function __construct(
        private ShopSuite $shop,
        private string $options,
    ) {
        $this->folder = new Folder();
    }

    /** @param list<string> $modes beside the native one; the last is the baseline */
    public function run(int $size, array $modes): void
    {
        [$near, $far] = [new ImageServer(), new ImageServer(self::DELAY_SECONDS)];
        $side = fn(string $mode): Side => new Side(
            $mode,
            fn(Workload $workload): string => (
                $this->shop->console(...$workload->arguments())
                . " --media-mode={$mode} --media-connections="
                . self::CONNECTIONS
                . " --allow-host=127.0.0.1 {$this->options}"
            ),
        );
        $sides = array_map($side, ['native', ...$modes]);
        $first = new Scenario('With images', $this->feed($near, $size));
        $again = new Scenario('Same file again', $this->feed($near, $size, requests: 0));
        $small = new Scenario('A tenth of it', $this->feed($near, intdiv($size, num2: 10)));
        $delayed = new Scenario('With 50 ms a request', $this->feed($far, $size));

        $this->shop->warmUp();
        $this->shop->bench->run([$first, $again], $sides);
        $this->shop->bench->run([$small], [$sides[0]]);
        $this->shop->bench->run([$delayed], [$sides[0]]);

        echo "\n";
        if ($modes !== []) {
            Target::atLeast(
                15,
                $first->speedup($sides[0], $sides[count($modes)]),
                "Native by {$sides[count($modes)]->name}",
            );
        }
        $limit = self::CONNECTIONS / self::DELAY_SECONDS;
        Target::atLeast(0.8, $delayed->rate($sides[0]) / $limit, 'With 50 ms: share of what the connections allow');
        $growth = $first->summary($sides[0])->peakMegabytes / $small->summary($sides[0])->peakMegabytes;
        Target::atMost(1.5, $growth, 'Peak memory by that of a tenth');
    }

    /** @param ?int $requests that a run must make; null for one a row */
    private function feed(ImageServer $server, int $size, ?int $requests = null): Workload
    {
        $row = static fn(int $number): array => [
            'product_number' => "IMG-{$number}",
            'name' => "Pictured product {$number}",
            'price' => '19.90',
            'tax_rate' => 19,
            'stock' => 5,
            'visibility' => 'Storefront',
            'media' => $server->url("/any/product-{$number}.jpg"),
        ];
        $file = $this->folder->write(
            md5("{$server->host} {$size}") . '.csv',
            Csv::write(array_map($row, range(1, $size))),
        );

        return Job::indexedImport($file, $size, function (Database $database) use ($server, $size, $requests): int {
            $made = count($server->takeRequests());
            $paths = $database->sql->column(
                'SELECT m.path FROM product p JOIN product_media l ON l.id = p.cover JOIN media m ON m.id = l.media_id',
            );
            $files = array_map($this->shop->publicFile(...), $paths);
            if ($made !== ($requests ?? $size)) {
                throw new \RuntimeException("{$made} requests for {$size} images");
            }

            // The files go as they are counted, since the copies of the database share the shop's folder.
            return $requests === 0
                ? count($paths)
                : count(array_filter(
                    $files,
                    static fn(string $file): bool => filesize($file) === 50_000 && unlink($file),
                ));
        });
    }
}
