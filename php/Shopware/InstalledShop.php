<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware;

use Doctrine\DBAL\Connection;
use Fujin\Shuttle\Port\Shop;
use Shopware\Core\Content\Category\CategoryDefinition;
use Shopware\Core\Content\Category\Subscriber\CategorySubscriber;
use Shopware\Core\Defaults;
use Shopware\Core\DevOps\Environment\EnvironmentHelper;
use Shopware\Core\Framework\DataAbstractionLayer\Event\EntityWriteEvent;
use Shopware\Core\Framework\Util\HtmlSanitizer;
use Shopware\Core\System\SystemConfig\SystemConfigService;
use Symfony\Component\DependencyInjection\ParameterBag\ContainerBagInterface;

/** Asks what this Shopware does rather than which version it is, because these rules changed between patch releases. */
final readonly class InstalledShop implements Shop
{
    public function __construct(
        private ContainerBagInterface $parameters,
        private SystemConfigService $config,
        private HtmlSanitizer $sanitizer,
        private Connection $connection,
        private string $projectDirectory,
    ) {}

    #[\Override]
    public function projectDirectory(): string
    {
        return $this->projectDirectory;
    }

    #[\Override]
    public function settings(): array
    {
        $settings = $this->config->get(self::SETTINGS_DOMAIN);

        return is_array($settings) ? $settings : [];
    }

    #[\Override]
    public function writeRules(): array
    {
        return [
            'categoryLayout' => $this->categoryLayout(),
            'mediaUrl' => $this->mediaUrl(),
            'html' => [
                'enabled' => $this->parameters->get('shopware.html_sanitizer.enabled'),
                'sets' => (object) $this->parameters->get('shopware.html_sanitizer.sets'),
                'fields' => (object) $this->parameters->get('shopware.html_sanitizer.fields'),
                'purifierVersion' => \HTMLPurifier::VERSION,
                'decodeEntities' => !str_contains($this->sanitizer->sanitize('&lt;br&gt;'), '&lt;'),
            ],
        ];
    }

    /** Not by the request's host, so that the console knows the URLs that the admin has exported. */
    private function mediaUrl(): string
    {
        $url = (string) $this->parameters->get('shopware.filesystem.public.url');

        return $url === '' ? (string) EnvironmentHelper::getVariable('APP_URL') : $url;
    }

    /** 6.7's CategorySubscriber stores the default layout on write; 6.6's fills it in on load. */
    private function categoryLayout(): ?string
    {
        if (!array_key_exists(EntityWriteEvent::class, CategorySubscriber::getSubscribedEvents())) {
            return null;
        }
        $layout = $this->config->getString(CategoryDefinition::CONFIG_KEY_DEFAULT_CMS_PAGE_CATEGORY);
        $exists =
            $this->connection->fetchOne('SELECT 1 FROM cms_page WHERE id = UNHEX(?) AND version_id = UNHEX(?)', [
                $layout,
                Defaults::LIVE_VERSION,
            ]) !== false;

        return $exists ? $layout : null;
    }
}
