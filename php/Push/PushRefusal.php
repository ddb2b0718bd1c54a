<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Push;

use Fujin\Shuttle\Refusal;

/** Why a push is not accepted. Nothing of it is imported or kept. */
final class PushRefusal
{
    /** Also for a profile that does not exist, which is nobody's business. */
    public static function wrongKey(): Refusal
    {
        return new Refusal('WRONG_KEY', 401, 'send a key of this profile as "Authorization: Bearer KEY"');
    }

    public static function withoutLength(): Refusal
    {
        $message = 'send a Content-Length or a sha256, or a cut-off body could not be told from a whole one';

        return new Refusal('LENGTH_REQUIRED', 411, $message);
    }

    public static function tooLarge(PushLimits $limits): Refusal
    {
        return new Refusal('TOO_LARGE', 413, "the profile takes pushes of at most {$limits->megabytes} MB");
    }

    public static function incomplete(string $reason): Refusal
    {
        return new Refusal('INCOMPLETE', 400, "{$reason}, so nothing is imported");
    }

    public static function tooMany(string $reason): Refusal
    {
        return new Refusal('TOO_MANY_PUSHES', 429, "{$reason}; send this one again later");
    }
}
