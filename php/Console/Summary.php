<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Console;

/** A run's result in words. */
interface Summary
{
    /** @return list<string> none where the one error says it all */
    public function lines(): array;

    /** Why the run did not finish, and what that leaves behind. */
    public function problem(): string;
}
