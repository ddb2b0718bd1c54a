<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Job;

/** Who or what started a job. */
final readonly class Starter
{
    /** @param string $kind `user`, `integration`, `console` or `system` */
    public function __construct(
        public string $kind,
        public string $name,
    ) {}

    public static function console(): self
    {
        $account = function_exists('posix_geteuid') ? posix_getpwuid(posix_geteuid()) : false;

        return new self('console', ($account === false ? '' : "{$account['name']}@") . (string) gethostname());
    }
}
