<?php

declare(strict_types=1);

// The plugin's classes on Debian's libraries.

require_once 'Symfony/Component/Console/autoload.php';
require_once 'Symfony/Component/Filesystem/autoload.php';
require_once 'Cron/autoload.php';
require_once 'Doctrine/DBAL/autoload.php';

spl_autoload_register(static function (string $class): void {
    $prefix = 'Fujin\\Shuttle\\';
    $file = dirname(__DIR__) . '/' . strtr(substr($class, strlen($prefix)), from: '\\', to: '/') . '.php';
    if (str_starts_with($class, $prefix) && is_file($file)) {
        require $file;
    }
});
