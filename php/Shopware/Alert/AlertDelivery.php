<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware\Alert;

use Fujin\Shuttle\Event\AlertRaised;
use Psr\Log\LoggerInterface;
use Shopware\Core\DevOps\Environment\EnvironmentHelper;
use Shopware\Core\Framework\Context;
use Shopware\Core\Framework\DataAbstractionLayer\DefinitionInstanceRegistry;
use Shopware\Core\System\SystemConfig\SystemConfigService;
use Symfony\Component\DependencyInjection\ParameterBag\ContainerBagInterface;
use Symfony\Component\EventDispatcher\Attribute\AsEventListener;
use Symfony\Component\EventDispatcher\EventDispatcherInterface;

/**
 * Takes an alert to the admin's bell and to Flow Builder. An alert is raised again if a listener throws, so this one
 * comes last and throws nothing: no mail is sent twice.
 */
#[AsEventListener(priority: -1000)]
final readonly class AlertDelivery
{
    private const CHARACTERS_IN_THE_ADMIN = 700;

    public function __construct(
        private EventDispatcherInterface $dispatcher,
        private DefinitionInstanceRegistry $entities,
        private SystemConfigService $config,
        private ContainerBagInterface $parameters,
        private LoggerInterface $logger,
    ) {}

    public function __invoke(AlertRaised $alert): void
    {
        $steps = [
            fn(): mixed => $this->notify($alert),
            fn(): mixed => $this->trigger($alert->kind->value, $alert),
            fn(): mixed => $this->trigger(AlertEvent::ANY, $alert),
        ];
        foreach ($steps as $step) {
            try {
                $step();
            } catch (\Throwable $failure) {
                $this->logger->error("Fujin Shuttle could not deliver the alert {$alert->title()}", [
                    'exception' => $failure,
                ]);
            }
        }
    }

    /** The DAL strips tags from the text, and the admin then shows it as HTML. */
    private function notify(AlertRaised $alert): void
    {
        $text = mb_strimwidth(
            "{$alert->title()}: {$alert->message}",
            start: 0,
            width: self::CHARACTERS_IN_THE_ADMIN,
            trim_marker: '…',
        );
        $this->entities->getRepository('notification')->create([[
            'status' => 'error',
            'message' => 'Fujin Shuttle: ' . htmlspecialchars($text),
            'adminOnly' => false,
            'requiredPrivileges' => ['fujin_shuttle:view'],
        ]], Context::createDefaultContext());
    }

    private function trigger(string $trigger, AlertRaised $alert): void
    {
        $owner = $this->config->getString('core.basicInformation.email');
        $recipients = $owner === '' ? [] : [$owner => $this->config->getString('core.basicInformation.shopName')];
        $event = new AlertEvent($trigger, $alert, $this->pageOf($alert), $recipients, Context::createDefaultContext());
        $this->dispatcher->dispatch($event, $event->getName());
    }

    private function pageOf(AlertRaised $alert): string
    {
        $name = 'shopware_administration.path_name';
        $admin = $this->parameters->has($name) ? (string) $this->parameters->get($name) : 'admin';
        $page = $alert->jobId === null ? "profile/{$alert->profileId}" : "job/{$alert->jobId}";

        return (
            rtrim((string) EnvironmentHelper::getVariable('APP_URL'), characters: '/')
            . "/{$admin}#/fujin/shuttle/{$page}"
        );
    }
}
