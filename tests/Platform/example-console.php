<?php

declare(strict_types=1);

// The sandbox console with the example plugin's services. FAULT makes one more plugin misbehave.

use Example\Marketplace\OfferType;
use Example\Marketplace\RunJournal;
use Example\Marketplace\SellerGuard;
use Fujin\Shuttle\Event\IdsChanged;
use Fujin\Shuttle\Event\RunEnded;
use Fujin\Shuttle\Event\RunStarting;
use Fujin\Shuttle\Extension\Plugins;
use Fujin\Shuttle\Extension\TypeRegistry;
use Fujin\Shuttle\Port\Listeners;
use Fujin\Shuttle\Sandbox\SandboxConsole;
use Fujin\Shuttle\Sandbox\SandboxDatabase;

require __DIR__ . '/../../php/Sandbox/autoload.php';
foreach (['Offer', 'OfferType', 'RunJournal', 'SellerGuard'] as $class) {
    require __DIR__ . "/../ExamplePlugin/src/{$class}.php";
}

$listeners = new class(new RunJournal((string) getenv('LOG_DIRECTORY'))) implements Listeners {
    public function __construct(
        private readonly RunJournal $journal,
    ) {}

    public function awaits(string $event): bool
    {
        return true;
    }

    public function tell(object $event): void
    {
        if (getenv('FAULT') === $event::class) {
            throw new RuntimeException('the listener is broken');
        }
        if (getenv('FAULT') === 'echo') {
            echo "a plugin chatters\n";
        }
        match ($event::class) {
            RunStarting::class => $this->journal->starting($event),
            IdsChanged::class => $this->journal->changed($event),
            RunEnded::class => $this->journal->ended($event),
        };
    }
};

$connection = SandboxDatabase::fromEnvironment();
$offers = new OfferType($connection);
$types = new TypeRegistry([$offers], getenv('FAULT') === 'no template' ? [] : [$offers]);

exit(SandboxConsole::run(new Plugins($listeners, $types, new SellerGuard($connection))));
