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

    /** @param string|null $altName such as `IP:127.0.0.1` */
    public function issue(string $name, string $commonName, string $authority, ?string $altName = null): void
    {
        $options = ['-CA', "{$authority}.pem", '-CAkey', "{$authority}.key", '-addext', 'basicConstraints=CA:FALSE'];
        $this->make(
            $name,
            $commonName,
            ...$options,
            ...$altName === null ? [] : ['-addext', "subjectAltName={$altName}"],
        );
    }

    private function make(string $name, string $commonName, string ...$options): void
    {
        $request = explode(' ', string: 'openssl req -x509 -nodes -days 2 -newkey ec -pkeyopt ec_paramgen_curve:P-256');
        $files = ['-subj', "/CN={$commonName}", '-keyout', "{$name}.key", '-out', "{$name}.pem"];
        (new Process([...$request, ...$files, ...$options], $this->folder->path('')))->mustRun();
    }
}
