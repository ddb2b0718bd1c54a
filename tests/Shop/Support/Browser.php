<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Shop\Support;

use Fujin\Shuttle\Tests\Support\Folder;
use Fujin\Shuttle\Tests\Support\Project;
use PHPUnit\Framework\Assert;
use Symfony\Component\Process\Process;

/** Plays the scenarios of php/Resources/app/administration/test/ in Chromium, as a user made for one test. */
final class Browser
{
    private const TIMEOUT_SECONDS = 1200;

    public bool $adminWorker = false;

    public bool $extensionLoaded = true;

    /** @var array<string, mixed> */
    private array $user;

    /** @var list<string> */
    private readonly array $filesBefore;

    public function __construct(
        private readonly RealShop $shop,
        private readonly Folder $folder,
        private readonly string $mark,
    ) {
        $this->filesBefore = $this->files();
        $this->user = [
            'id' => bin2hex(random_bytes(16)),
            'username' => "merchant-{$mark}",
            'password' => bin2hex(random_bytes(12)),
            'firstName' => 'Test',
            'lastName' => 'Merchant',
            'email' => "merchant-{$mark}@example.com",
            'localeId' => $this->localeId('en-GB'),
            'admin' => true,
        ];
    }

    public function restrictTo(string $roleId, string $locale): void
    {
        $changes = ['admin' => false, 'aclRoles' => [['id' => $roleId]], 'localeId' => $this->localeId($locale)];
        $this->user = [...$this->user, ...$changes];
    }

    /** Starts a `messenger:consume` worker when the scenario asks for one. Returns what the scenario printed. */
    public function play(string $scenario): string
    {
        $this->shop->upsert(['user' => [$this->user]]);
        $web = new WebServer($this->shop->root, $this->extensionLoaded ? RealShop::extensionOptions() : [], workers: 4);
        $setting = [
            'url' => $web->url(),
            'user' => $this->user['username'],
            'password' => $this->user['password'],
            'mark' => $this->mark,
            'folder' => $this->folder->path(''),
            'adminWorker' => $this->adminWorker,
        ];
        $process = new Process(
            [Project::path('bin/admin'), 'play', $scenario],
            input: json_encode($setting, JSON_THROW_ON_ERROR),
            timeout: self::TIMEOUT_SECONDS,
        );
        $worker = null;
        try {
            $process->run(function (string $_, string $text) use (&$worker): void {
                if (str_contains($text, 'start a worker')) {
                    $worker = $this->shop->start('messenger:consume', 'async', 'low_priority');
                }
            });
        } finally {
            $worker?->stop();
        }
        Assert::assertSame(0, $process->getExitCode(), $process->getErrorOutput() . $worker?->getErrorOutput());

        return $process->getOutput();
    }

    /** Removes the user, the marked profiles and roles, and the new files. */
    public function remove(): void
    {
        $sql = $this->shop->sql;
        $marked = "%{$this->mark}";
        $sql->execute(
            'DELETE j FROM fujin_job j JOIN fujin_profile p ON p.id = j.profile_id WHERE p.name LIKE ?',
            $marked,
        );
        $sql->execute('DELETE FROM fujin_profile WHERE name LIKE ?', $marked);
        $sql->execute('DELETE FROM user WHERE username LIKE ?', $marked);
        $sql->execute('DELETE FROM acl_role WHERE name LIKE ?', $marked);
        foreach (array_diff($this->files(), $this->filesBefore) as $path) {
            is_dir($path) ? rmdir($path) : unlink($path);
        }
    }

    /** @return list<string> everything below the plugin's folder, the deepest first */
    private function files(?string $folder = null): array
    {
        $paths = glob(($folder ?? "{$this->shop->root}/var/fujin-shuttle") . '/*');

        return [...array_merge(...array_map($this->files(...), $paths)), ...$paths];
    }

    private function localeId(string $code): string
    {
        return (string) $this->shop->sql->value('SELECT LOWER(HEX(id)) FROM locale WHERE code = ?', $code);
    }
}
