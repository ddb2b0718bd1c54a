<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware\Api;

/** The route defaults that have Shopware demand a privilege. The admin module offers them in the role editor. */
final class Privilege
{
    public const VIEW = ['_acl' => ['fujin_shuttle:view']];

    public const EDIT = ['_acl' => ['fujin_shuttle:edit']];

    public const RUN = ['_acl' => ['fujin_shuttle:run']];

    public const PUSH = ['_acl' => ['fujin_shuttle:push']];

    /** Whoever makes a key can push with it. */
    public const PUSH_AND_EDIT = ['_acl' => ['fujin_shuttle:edit', 'fujin_shuttle:push']];
}
