<?php

declare(strict_types=1);

// bin/console starts this.

use Fujin\Shuttle\Extension\Plugins;
use Fujin\Shuttle\Sandbox\NoListeners;
use Fujin\Shuttle\Sandbox\SandboxConsole;

require __DIR__ . '/autoload.php';

exit(SandboxConsole::run(new Plugins(new NoListeners())));
