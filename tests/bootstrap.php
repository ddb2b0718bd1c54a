<?php

declare(strict_types=1);

require_once 'Symfony/Component/Process/autoload.php';

spl_autoload_register(static function (string $class): void {
    $prefix = 'Fujin\\Shuttle\\Tests\\';
    $file = __DIR__ . '/' . strtr(substr($class, strlen($prefix)), from: '\\', to: '/') . '.php';
    if (str_starts_with($class, $prefix) && is_file($file)) {
        require_once $file;
    }
});
