<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Engine;

/** PDO's driver options for TLS. */
enum TlsOption: string
{
    case Ca = 'SSL_CA';
    case CaPath = 'SSL_CAPATH';
    case Cert = 'SSL_CERT';
    case Cipher = 'SSL_CIPHER';
    case Key = 'SSL_KEY';
    case Verify = 'SSL_VERIFY_SERVER_CERT';

    public function key(): int
    {
        // PHP 8.4 moved the constants, and 8.5 deprecates their old place.
        return (int) constant((PHP_VERSION_ID >= 80_400 ? 'Pdo\Mysql::ATTR_' : 'PDO::MYSQL_ATTR_') . $this->value);
    }
}
