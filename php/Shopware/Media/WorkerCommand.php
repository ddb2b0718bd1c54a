<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware\Media;

use Symfony\Component\Console\Attribute\AsCommand;
use Symfony\Component\Console\Command\Command;
use Symfony\Component\Console\Input\InputInterface;
use Symfony\Component\Console\Output\OutputInterface;

/**
 * Reads a line of orders and prints a line of answers, until its input ends.
 *
 * @psalm-import-type Order from Pipeline
 */
#[AsCommand(name: self::NAME, description: 'Saves media for an import with --media-mode=worker', hidden: true)]
final class WorkerCommand extends Command
{
    public const NAME = 'fujin:shuttle:media-worker';

    /** Tells an answer from what plugins print. */
    public const ANSWER = 'fujin-answer:';

    public function __construct(
        private readonly Pipeline $pipeline,
    ) {
        parent::__construct();
    }

    #[\Override]
    protected function execute(InputInterface $input, OutputInterface $output): int
    {
        // Ctrl-C reaches the whole process group, and the import ends its workers in good order.
        if (function_exists('pcntl_signal')) {
            array_map(static fn(int $signal): bool => pcntl_signal($signal, SIG_IGN), [SIGINT, SIGTERM]);
        }
        for ($line = fgets(STDIN); $line !== false; $line = fgets(STDIN)) {
            /** @var array<int, Order> $orders */
            $orders = json_decode($line, associative: true, flags: JSON_THROW_ON_ERROR);
            $answers = json_encode(array_map($this->pipeline->save(...), $orders), JSON_THROW_ON_ERROR);
            fwrite(STDOUT, "\n" . self::ANSWER . "{$answers}\n");
        }

        return self::SUCCESS;
    }
}
