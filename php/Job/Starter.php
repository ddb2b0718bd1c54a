<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Job;

/** Who or what started a job. */
final readonly class Starter
{
    public const SCHEDULE = 'schedule';

    public const PUSH = 'push';

    /** Of a row of `fujin_job`. */
    public const KIND_SQL = "JSON_UNQUOTE(JSON_EXTRACT(stats, '$.plan.startedBy.kind'))";

    /**
     * @param string $kind `user`, `integration`, `console`, `schedule`, `push` or `system`
     * @param array<string, bool|string> $overrides the engine options that they give for this run alone, such as `force`
     */
    public function __construct(
        public string $kind,
        public string $name,
        public array $overrides = [],
    ) {}

    /** @param array<string, bool|string> $overrides */
    public function with(array $overrides): self
    {
        return new self($this->kind, $this->name, $overrides);
    }

    public static function console(): self
    {
        $account = function_exists('posix_geteuid') ? posix_getpwuid(posix_geteuid()) : false;

        return new self('console', ($account === false ? '' : "{$account['name']}@") . (string) gethostname());
    }
}
