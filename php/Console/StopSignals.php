<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Console;

/**
 * Turns SIGINT and SIGTERM into a request to stop. SignalableCommandInterface would not do: its signature differs
 * between Symfony 5 and 7. A repeated signal changes nothing, because `timeout` sends each one twice.
 */
final class StopSignals
{
    private bool $received = false;

    /** @var array<int, callable|int> */
    private array $formerHandlers = [];

    public static function listen(): self
    {
        $signals = new self();
        foreach (self::signals() as $signal) {
            /** @var callable|int $handler */
            $handler = pcntl_signal_get_handler($signal);
            $signals->formerHandlers[$signal] = $handler;
            pcntl_signal($signal, static function () use ($signals): void {
                $signals->received = true;
            });
        }

        return $signals;
    }

    public function received(): bool
    {
        if ($this->formerHandlers !== []) {
            pcntl_signal_dispatch();
        }

        return $this->received;
    }

    public function restore(): void
    {
        foreach ($this->formerHandlers as $signal => $handler) {
            pcntl_signal($signal, $handler);
        }
    }

    /** @return list<int> SIGINT, SIGTERM, and the others on which Symfony 7 would exit with 0 */
    private static function signals(): array
    {
        return function_exists('pcntl_signal') ? [SIGINT, SIGTERM, SIGQUIT, SIGUSR1, SIGUSR2, SIGALRM] : [];
    }
}
