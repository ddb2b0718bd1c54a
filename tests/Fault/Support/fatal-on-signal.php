<?php

declare(strict_types=1);

// Prepended to the console. SIGWINCH, which means nothing to it otherwise, then exhausts PHP's memory.

pcntl_async_signals(true);
pcntl_signal(SIGWINCH, static function (): void {
    echo strlen(str_repeat('x', times: 100 << 20));
});
