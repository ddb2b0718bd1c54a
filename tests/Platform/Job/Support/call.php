<?php

declare(strict_types=1);

// Calls one method of one of the plugin's services in a process of its own, as a request or a worker would.
// The shop's folder is PROJECT, and the queue is a file in it.

use Fujin\Shuttle\Job\Starter;
use Fujin\Shuttle\Profile\Fields;
use Fujin\Shuttle\Refusal;
use Fujin\Shuttle\Tests\Platform\Job\Support\Wiring;

require __DIR__ . '/../../../bootstrap.php';
require __DIR__ . '/../../../../php/Sandbox/autoload.php';

[$class, $method] = explode('::', $argv[1]);
$service = Wiring::services()->get("Fujin\\Shuttle\\{$class}");
$given = json_decode($argv[2], associative: true, flags: JSON_THROW_ON_ERROR);
$arguments = [];
foreach (array_slice(
    (new ReflectionMethod($service, $method))->getParameters(),
    offset: 0,
    length: count($given),
) as $at => $parameter) {
    $arguments[] = match ((string) $parameter->getType()) {
        Fields::class => new Fields($given[$at]),
        Starter::class => new Starter('user', $given[$at]),
        default => $given[$at],
    };
}

try {
    $answer = (new ReflectionMethod($service, $method))->invoke($service, ...$arguments);
} catch (Refusal $refusal) {
    $answer = ['refused' => $refusal->kind, 'message' => $refusal->getMessage(), ...$refusal->parameters];
}
echo json_encode($answer ?? [], JSON_PARTIAL_OUTPUT_ON_ERROR);
