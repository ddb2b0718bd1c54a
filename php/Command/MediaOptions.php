<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Command;

use Symfony\Component\Console\Input\InputInterface;
use Symfony\Component\Console\Input\InputOption;

/** An import's options for media. */
final class MediaOptions
{
    public const MODES = ['native', 'filesaver', 'worker', 'raw'];

    public const THUMBNAILS = ['queued', 'sync', 'none'];

    /** @return list<InputOption> */
    public static function definitions(): array
    {
        return [
            ...CommandLine::valueOptions([
                'media-mode' => 'native, or filesaver or worker to use Shopware\'s pipeline [default: the setting]',
                'media-workers' => 'The processes of the mode worker [default: the setting]',
                'media-thumbnails' => 'queued, sync or none [default: the setting]',
                'media-connections' => 'Downloads at once from one host [default: the setting]',
                'media-timeout' => 'Seconds that a server may be silent [default: the setting]',
                'media-max-size' => 'The largest file, in MB [default: the setting]',
            ]),
            new InputOption('media-recheck', description: 'Ask known sources for changes, and replace those images'),
            new InputOption(
                'media-download',
                mode: InputOption::VALUE_NEGATABLE,
                description: 'Load images that the shop lacks',
            ),
            new InputOption(
                'allow-host',
                mode: InputOption::VALUE_REQUIRED | InputOption::VALUE_IS_ARRAY,
                description: 'A host or host:port to load from although its address is not public',
            ),
        ];
    }

    /** @return array<string, bool|int|string|null> */
    public static function overrides(InputInterface $input): array
    {
        $given = new CommandLine($input);
        /** @var list<string> $hosts */
        $hosts = $input->getOption('allow-host');

        return [
            'mediaImportMode' => $given->choice('media-mode', self::MODES),
            'mediaWorkers' => $given->count('media-workers'),
            'mediaThumbnails' => $given->choice('media-thumbnails', self::THUMBNAILS),
            'mediaConnections' => $given->count('media-connections'),
            'mediaTimeout' => $given->count('media-timeout'),
            'mediaMaxSize' => $given->count('media-max-size'),
            'mediaRecheck' => $given->flag('media-recheck') ? true : null,
            'mediaDownload' => $input->getOption('media-download') === null ? null : $given->flag('media-download'),
            'allowedHosts' => $hosts === [] ? null : implode(',', $hosts),
        ];
    }
}
