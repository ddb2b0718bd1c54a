<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Support;

/** The ids that all shops share, in hex. */
final class Defaults
{
    public const LIVE_VERSION = '0fa91ce3e96a4bc2be4bd9ce752c3425';
    public const SYSTEM_LANGUAGE = '2fbb5fe2e29a4d70aa5854ce7ce3e20b';
    public const EURO = 'b7d2554b0ce847cd82f3ac9bd1c0dfca';
}
