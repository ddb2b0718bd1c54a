<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware\Alert;

use Fujin\Shuttle\Event\AlertRaised;
use Shopware\Core\DevOps\Environment\EnvironmentHelper;
use Shopware\Core\Framework\Context;
use Shopware\Core\Framework\DataAbstractionLayer\DefinitionInstanceRegistry;
use Shopware\Core\System\SystemConfig\SystemConfigService;
use Symfony\Component\DependencyInjection\ParameterBag\ContainerBagInterface;
use Symfony\Component\EventDispatcher\Attribute\AsEventListener;
use Symfony\Component\EventDispatcher\EventDispatcherInterface;

/** Takes an alert to Flow Builder and to the admin's bell. It comes last, as an alert is raised again if a listener throws. */
#[AsEventListener(priority: -1000)]
final readonly class AlertDelivery
{
    public function __construct(
        private EventDispatcherInterface $dispatcher,
        private DefinitionInstanceRegistry $entities,
        private SystemConfigService $config,
        private ContainerBagInterface $parameters,
    ) {}

    public function __invoke(AlertRaised $alert): void
    {
        $context = Context::createDefaultContext();
        $page = $alert->jobId === null
            ? "#/fujin/shuttle/profile/{$alert->profileId}"
            : "#/fujin/shuttle/job/{$alert->jobId}";
        $owner = $this->config->getString('core.basicInformation.email');
        $recipients = $owner === '' ? [] : [$owner => $this->config->getString('core.basicInformation.shopName')];
        foreach ([$alert->kind->value, AlertEvent::ANY] as $trigger) {
            $event = new AlertEvent($trigger, $alert, $this->adminUrl() . $page, $recipients, $context);
            $this->dispatcher->dispatch($event, $event->getName());
        }
        // In 6.6 the entity belongs to the admin's package, which a shop may lack.
        if ($this->entities->has('notification')) {
            $this->notify($alert, $page, $context);
        }
    }

    /** The admin shows a notification as HTML. */
    private function notify(AlertRaised $alert, string $page, Context $context): void
    {
        [$title, $message] = [htmlspecialchars($alert->title()), htmlspecialchars($alert->message)];
        $this->entities->getRepository('notification')->create([[
            'status' => 'error',
            'message' => "Fujin Shuttle: <a href=\"{$page}\">{$title}</a>: {$message}",
            'adminOnly' => false,
            'requiredPrivileges' => ['fujin_shuttle:view'],
        ]], $context);
    }

    private function adminUrl(): string
    {
        $name = 'shopware_administration.path_name';
        $path = $this->parameters->has($name) ? (string) $this->parameters->get($name) : 'admin';

        return rtrim((string) EnvironmentHelper::getVariable('APP_URL'), characters: '/') . "/{$path}";
    }
}
