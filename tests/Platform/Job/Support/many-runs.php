<?php

declare(strict_types=1);

// One long-lived worker: runs a profile again and again, and prints what the process holds after each run.

use Fujin\Shuttle\Job\JobRunner;
use Fujin\Shuttle\Job\Jobs;
use Fujin\Shuttle\Job\Starter;
use Fujin\Shuttle\Profile\ProfileStore;
use Fujin\Shuttle\Tests\Platform\Job\Support\Wiring;

require __DIR__ . '/../../../bootstrap.php';
require __DIR__ . '/../../../../php/Sandbox/autoload.php';

$services = Wiring::services();
$profile = $services->get(ProfileStore::class)->get($argv[1]);
for ($run = 1; $run <= (int) $argv[2]; ++$run) {
    file_put_contents($profile->filePath, "product_number,stock\nA,{$run}\nB,many\n");
    $services->get(JobRunner::class)->run($services->get(Jobs::class)->create($profile, false, Starter::console()));
    gc_collect_cycles();
    preg_match('/RssAnon:\s+(\d+) kB.*Threads:\s+(\d+)/s', file_get_contents('/proc/self/status'), $status);
    echo
        json_encode([
            'php' => memory_get_usage(),
            'resident' => (int) $status[1] * 1024,
            'threads' => (int) $status[2],
            'files' => count(scandir('/proc/self/fd')),
        ]),
        "\n"
    ;
}
