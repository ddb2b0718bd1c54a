<?php

declare(strict_types=1);

// Without a router, PHP's server takes a route such as /api/_info/entity-schema.json for a missing file.

$front = "{$_SERVER['DOCUMENT_ROOT']}/index.php";
if (is_file($_SERVER['DOCUMENT_ROOT'] . rawurldecode((string) parse_url($_SERVER['REQUEST_URI'], PHP_URL_PATH)))) {
    return false;
}
$_SERVER = [...$_SERVER, 'SCRIPT_FILENAME' => $front, 'SCRIPT_NAME' => '/index.php', 'PHP_SELF' => '/index.php'];

require $front;
