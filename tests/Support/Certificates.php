<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Support;

use Symfony\Component\Process\Process;

/** Makes `NAME.pem` and `NAME.key` in a folder. */
final readonly class Certificates
{
    public function __construct(
        private Folder $folder,
    ) {}

    public function authority(string $name): void
    {
        $this->make($name, $name);
    }

    /** Like the certificates that database servers make for themselves, it has no subjectAltName. */
    public function issue(string $name, string $commonName, string $authority): void
    {
        $signer = ['-CA', "{$authority}.pem", '-CAkey', "{$authority}.key"];
        $this->make($name, $commonName, '-addext', 'basicConstraints=CA:FALSE', ...$signer);
    }

    private function make(string $name, string $commonName, string ...$options): void
    {
        $request = explode(' ', string: 'openssl req -x509 -nodes -days 2 -newkey ec -pkeyopt ec_paramgen_curve:P-256');
        $files = ['-subj', "/CN={$commonName}", '-keyout', "{$name}.key", '-out', "{$name}.pem"];
        (new Process([...$request, ...$files, ...$options], $this->folder->path('')))->mustRun();
    }
}
