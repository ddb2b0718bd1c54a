<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Port;

/** Deletes products as the shop itself does, so that its plugins hear of it and can object. */
interface ProductRemover
{
    /** @param list<string> $ids hex */
    public function remove(array $ids): void;
}
