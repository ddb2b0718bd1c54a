<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Support;

/** A database of our own on a server. It is dropped with this object. */
final readonly class Database
{
    public Sql $sql;

    public function __construct(
        public Server $server,
        public string $name,
    ) {
        $this->sql = $server->connect($name);
    }

    public function __destruct()
    {
        try {
            $this->sql->execute("DROP DATABASE {$this->name}");
        } catch (\PDOException $error) {
            // A throwaway server may have ended first, and taken the database along.
            if (!str_contains($error->getMessage(), 'gone away')) {
                throw $error;
            }
        }
    }

    public function url(): string
    {
        return $this->server->url($this->name);
    }
}
