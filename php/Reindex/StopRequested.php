<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Reindex;

/** Unwinds a hand-over, leaving its unfinished rows pending. */
final class StopRequested extends \RuntimeException {}
