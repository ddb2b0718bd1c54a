<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware\Alert;

use Doctrine\DBAL\Connection;
use Shopware\Core\Defaults;

/** The mail template for alerts, so that a flow needs only a trigger and a recipient. The merchant may edit it. */
final class AlertMail
{
    /** Of the template and of its type. */
    private const ID = '0f0a1e27c4b84d5e9a6f31d2b7c85e40';

    private const TEXTS = [
        'en' => ['Fujin Shuttle alert', '{{ alert.title }}', 'Open in the admin'],
        'de' => [
            'Fujin-Shuttle-Alarm',
            '„{{ alert.name }}“ {{ {failed: "ist fehlgeschlagen", stalled: "hängt", limit: "hat eine Grenze überschritten", overdue: "ist überfällig"}[alert.kind] }}',
            'In der Administration öffnen',
        ],
    ];

    public static function install(Connection $connection): void
    {
        $connection->transactional(static function () use ($connection): void {
            if ($connection->fetchOne('SELECT 1 FROM mail_template_type WHERE id = UNHEX(?)', [self::ID]) === false) {
                self::create($connection);
            }
        });
    }

    public static function uninstall(Connection $connection): void
    {
        $connection->executeStatement('DELETE FROM mail_template WHERE mail_template_type_id = UNHEX(?)', [self::ID]);
        $connection->executeStatement('DELETE FROM mail_template_type WHERE id = UNHEX(?)', [self::ID]);
    }

    private static function create(Connection $connection): void
    {
        $id = hex2bin(self::ID);
        $insert = static fn(string $table, array $cells): mixed => $connection->insert($table, [
            ...$cells,
            'created_at' => gmdate('Y-m-d H:i:s'),
        ]);
        $insert('mail_template_type', [
            'id' => $id,
            'technical_name' => 'fujin_shuttle_alert',
            'available_entities' => '{}',
        ]);
        $insert('mail_template', ['id' => $id, 'mail_template_type_id' => $id, 'system_default' => 0]);
        /** @var array<string, string> $languages */
        $languages = $connection->fetchAllKeyValue(
            "SELECT HEX(l.id), IF(c.code LIKE 'de%', 'de', 'en') FROM language l JOIN locale c ON c.id = l.locale_id
                WHERE l.id = UNHEX(?) OR c.code IN ('de-DE', 'en-GB')",
            [Defaults::LANGUAGE_SYSTEM],
        );
        foreach ($languages as $languageId => $language) {
            [$name, $title, $link] = self::TEXTS[$language];
            $translation = ['language_id' => hex2bin($languageId)];
            $insert('mail_template_type_translation', [
                ...$translation,
                'mail_template_type_id' => $id,
                'name' => $name,
            ]);
            $insert('mail_template_translation', [
                ...$translation,
                'mail_template_id' => $id,
                'description' => $name,
                'sender_name' => 'Fujin Shuttle',
                'subject' => "Fujin Shuttle: {$title}",
                'content_plain' => "{$title}:\n\n{{ alert.message }}\n\n{$link}: {{ alert.url }}\n",
                'content_html' => "<p><b>{$title}</b></p>\n<p>{{ alert.message }}</p>\n<p><a href=\"{{ alert.url }}\">{$link}</a></p>\n",
            ]);
        }
    }
}
