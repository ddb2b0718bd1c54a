<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Support\Remote;

/** A real server, and how a profile reaches it. */
final readonly class FileServer
{
    public const PASSWORD = 'c0rrect/h@rse%20';

    /**
     * @param string $url of the folder `files` in the daemon's home
     * @param array<string, string> $login keys of a source or a target
     * @param array<string, string> $environment with the secrets that they name
     */
    public function __construct(
        public Daemon $daemon,
        public string $url,
        public array $login,
        public array $environment = ['FUJIN_SECRET_TEST' => self::PASSWORD],
    ) {}

    public static function of(string $kind): self
    {
        return match ($kind) {
            'sftp' => self::openSsh(),
            'ftp', 'ftps' => self::vsftpd($kind),
            'http', 'https' => self::nginx($kind),
            's3' => self::seaweed(),
        };
    }

    /**
     * @param array<string, mixed> $settings
     * @return array<string, mixed>
     */
    public function place(string $path, array $settings = []): array
    {
        return ['url' => "{$this->url}/{$path}", ...$this->login, ...$settings];
    }

    /** For all but S3, which keeps its objects in a form of its own. */
    public function path(string $name): string
    {
        return "{$this->daemon->home}/files/{$name}";
    }

    /** Its user exists only for it. */
    private static function openSsh(): self
    {
        $daemon = new Daemon('sshd');
        $daemon->run('ssh-keygen', '-q', '-t', 'ed25519', '-N', '', '-f', 'host');
        $daemon->run('ssh-keygen', '-q', '-t', 'ecdsa', '-N', '', '-f', 'second');
        $daemon->run('ssh-keygen', '-q', '-t', 'ed25519', '-a', '1', '-N', self::PASSWORD, '-f', 'user');
        $key = trim((string) file_get_contents("{$daemon->home}/user"));
        $fingerprint = explode(' ', $daemon->run('ssh-keygen', '-l', '-f', 'host.pub'))[1];
        [$uid, $gid] = Daemon::account();
        $hash = crypt(self::PASSWORD, salt: '$5$test');
        $daemon->environment = [
            'LD_PRELOAD' => 'libnss_wrapper.so',
            'NSS_WRAPPER_PASSWD' => $daemon->write(
                'passwd',
                "shop:{$hash}:{$uid}:{$gid}::{$daemon->home}/files:/bin/sh\n",
            ),
            'NSS_WRAPPER_GROUP' => $daemon->write('group', "shop:x:{$gid}:\n"),
        ];
        $daemon->start('-D', '-e', '-f', $daemon->write('config', <<<CONFIG
            ListenAddress 127.0.0.1:{$daemon->port}
            HostKey {$daemon->home}/host
            HostKey {$daemon->home}/second
            AuthorizedKeysFile {$daemon->home}/user.pub
            PidFile none
            StrictModes no
            Subsystem sftp internal-sftp
            CONFIG));
        $login = ['user' => 'shop', 'privateKey' => 'FUJIN_SECRET_KEY', 'password' => 'FUJIN_SECRET_TEST'];

        return new self(
            $daemon,
            "sftp://127.0.0.1:{$daemon->port}{$daemon->home}/files",
            [...$login, 'fingerprint' => $fingerprint],
            ['FUJIN_SECRET_KEY' => $key, 'FUJIN_SECRET_TEST' => self::PASSWORD],
        );
    }

    /** Without root it has only the anonymous user, but checks a password. With TLS it wants the session resumed. */
    private static function vsftpd(string $scheme): self
    {
        $daemon = new Daemon('vsftpd');
        $secure = $scheme === 'ftps' ? 'YES' : 'NO';
        $environment = self::certify($daemon);
        $daemon->start($daemon->write('config', <<<CONFIG
            listen=YES
            listen_address=127.0.0.1
            listen_port={$daemon->port}
            run_as_launching_user=YES
            seccomp_sandbox=NO
            anonymous_enable=YES
            ftp_username=nobody
            anon_root={$daemon->home}/files
            secure_email_list_enable=YES
            email_password_file={$daemon->write('passwords', self::PASSWORD . "\n")}
            delay_failed_login=0
            write_enable=YES
            anon_upload_enable=YES
            anon_mkdir_write_enable=YES
            anon_other_write_enable=YES
            anon_umask=022
            ssl_enable={$secure}
            allow_anon_ssl=YES
            force_anon_logins_ssl={$secure}
            force_anon_data_ssl={$secure}
            require_ssl_reuse=YES
            strict_ssl_read_eof=YES
            rsa_cert_file={$daemon->home}/tls.pem
            rsa_private_key_file={$daemon->home}/tls.key

            CONFIG));

        return new self(
            $daemon,
            "{$scheme}://127.0.0.1:{$daemon->port}/~",
            ['password' => 'FUJIN_SECRET_TEST'],
            $environment,
        );
    }

    private static function nginx(string $scheme): self
    {
        $daemon = new Daemon('nginx');
        $secure = $scheme === 'https' ? 'ssl' : '';
        $environment = self::certify($daemon);
        $daemon->write('passwords', 'shop:{PLAIN}' . self::PASSWORD . "\n");
        $daemon->start('-p', $daemon->home, '-e', 'stderr', '-c', $daemon->write('config', <<<CONFIG
            daemon off; master_process off; pid pid; events {}
            http {
                access_log off; client_max_body_size 0;
                client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t; uwsgi_temp_path t; scgi_temp_path t;
                server {
                    listen 127.0.0.1:{$daemon->port} {$secure}; ssl_certificate tls.pem; ssl_certificate_key tls.key;
                    root files; dav_methods PUT; create_full_put_path on;
                    auth_basic feeds; auth_basic_user_file passwords;
                    location ~ slow { limit_rate 20k; }
                }
            }
            CONFIG));
        $login = ['user' => 'shop', 'password' => 'FUJIN_SECRET_TEST'];

        return new self($daemon, "{$scheme}://127.0.0.1:{$daemon->port}", $login, $environment);
    }

    private static function seaweed(): self
    {
        $daemon = new Daemon('weed');
        $keys = ['accessKey' => 'TESTACCESSKEY', 'secretKey' => self::PASSWORD];
        $identities = ['identities' => [['name' => 'shop', 'credentials' => [$keys], 'actions' => ['Admin']]]];
        $options = [
            'ip' => '127.0.0.1',
            'ip.bind' => '127.0.0.1',
            'dir' => 'files',
            'master.peers' => 'none',
            'master.telemetry' => 'false',
            'master.volumeSizeLimitMB' => 1000,
            'volume.max' => 30,
            'volume.minFreeSpace' => 0,
            'filer.localSocket' => 'filer.sock',
            's3' => 'true',
            's3.config' => $daemon->write('config', json_encode($identities, JSON_THROW_ON_ERROR)),
            's3.localSocket' => 's3.sock',
            's3.port' => $daemon->port,
            's3.port.iceberg' => 0,
        ];
        foreach (['master', 'volume', 'filer', 's3'] as $part) {
            $options += ["{$part}.port" => Daemon::freePort(), "{$part}.port.grpc" => $port = Daemon::freePort()];
            $daemon->litter[] = "/tmp/seaweedfs-{$part}-grpc-{$port}.sock";
        }
        $daemon->start('server', ...array_map(
            static fn(string $name): string => "-{$name}={$options[$name]}",
            array_keys($options),
        ));

        return new self(
            $daemon,
            's3://feeds',
            [
                'endpoint' => "http://127.0.0.1:{$daemon->port}",
                'user' => 'FUJIN_SECRET_ID',
                'password' => 'FUJIN_SECRET_TEST',
            ],
            ['FUJIN_SECRET_ID' => $keys['accessKey'], 'FUJIN_SECRET_TEST' => self::PASSWORD],
        );
    }

    /** @return array<string, string> an environment that trusts the certificate */
    private static function certify(Daemon $daemon): array
    {
        $daemon->run(...explode(
            ' ',
            'openssl req -x509 -nodes -days 2 -newkey ec -pkeyopt ec_paramgen_curve:P-256 '
            . '-subj /CN=feeds -addext subjectAltName=IP:127.0.0.1 -keyout tls.key -out tls.pem',
        ));

        return ['FUJIN_SECRET_TEST' => self::PASSWORD, 'SSL_CERT_FILE' => "{$daemon->home}/tls.pem"];
    }
}
