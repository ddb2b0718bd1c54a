<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware\Alert;

use Fujin\Shuttle\Event\AlertRaised;
use Shopware\Core\Content\Flow\Dispatching\Aware\ScalarValuesAware;
use Shopware\Core\Framework\Context;
use Shopware\Core\Framework\Event\EventData\EventDataCollection;
use Shopware\Core\Framework\Event\EventData\MailRecipientStruct;
use Shopware\Core\Framework\Event\EventData\ObjectType;
use Shopware\Core\Framework\Event\EventData\ScalarValueType;
use Shopware\Core\Framework\Event\FlowEventAware;
use Shopware\Core\Framework\Event\MailAware;

/** An alert as a trigger of Flow Builder, and of apps' webhooks. */
final readonly class AlertEvent implements FlowEventAware, MailAware, ScalarValuesAware
{
    public const PREFIX = 'fujin_shuttle.alert.';

    /** Fires beside the trigger of each kind, so that one flow can mail them all. */
    public const ANY = 'any';

    /** @param array<string, string> $recipients names by address: the default of the action "Send email" */
    public function __construct(
        private string $trigger,
        private AlertRaised $alert,
        private string $url,
        private array $recipients,
        private Context $context,
    ) {}

    #[\Override]
    public static function getAvailableData(): EventDataCollection
    {
        $alert = new ObjectType();
        foreach (['kind', 'title', 'message', 'name', 'profileId', 'jobId', 'url'] as $key) {
            $alert->add($key, new ScalarValueType(ScalarValueType::TYPE_STRING));
        }

        return (new EventDataCollection())->add('alert', $alert);
    }

    /** @return array<string, ?string> Shopware's webhooks find this getter by its name */
    public function getAlert(): array
    {
        return [
            'kind' => $this->alert->kind->value,
            'title' => $this->alert->title(),
            'message' => $this->alert->message,
            'name' => $this->alert->name,
            'profileId' => $this->alert->profileId,
            'jobId' => $this->alert->jobId,
            'url' => $this->url,
        ];
    }

    #[\Override]
    public function getValues(): array
    {
        return ['alert' => $this->getAlert()];
    }

    #[\Override]
    public function getName(): string
    {
        return self::PREFIX . $this->trigger;
    }

    #[\Override]
    public function getContext(): Context
    {
        return $this->context;
    }

    #[\Override]
    public function getMailStruct(): MailRecipientStruct
    {
        return new MailRecipientStruct($this->recipients);
    }

    #[\Override]
    public function getSalesChannelId(): ?string
    {
        return null;
    }
}
