<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Push;

use Fujin\Shuttle\Job\Starter;
use Fujin\Shuttle\Refusal;
use Fujin\Shuttle\Schema\Id;
use Fujin\Shuttle\Schema\StoredRow;
use Fujin\Shuttle\Schema\Tables;

/**
 * `fujin_push_key`. A key is 256 random bits, so a quick hash protects it as well as a slow one.
 *
 * @psalm-type Key = array{id: string, name: string, createdAt: ?string, usedAt: ?string}
 */
final readonly class PushKeys
{
    public function __construct(
        private Tables $tables,
    ) {}

    /** @return array{id: string, key: string} the only time that the key is known */
    public function create(string $profileId, string $name): array
    {
        [$id, $key] = [Id::next(), 'fujin_' . bin2hex(random_bytes(32))];
        $this->tables->execute('INSERT INTO fujin_push_key SET id = UNHEX(?), profile_id = UNHEX(?), name = ?, sha256 = UNHEX(?),
                created_at = UTC_TIMESTAMP(3)', [
            $id,
            $profileId,
            $name,
            hash('sha256', $key),
        ]);

        return ['id' => $id, 'key' => $key];
    }

    /** @return list<Key> oldest first */
    public function of(string $profileId): array
    {
        return $this->where('profile_id = UNHEX(?) ORDER BY created_at, id', [$profileId]);
    }

    public function revoke(string $profileId, string $id): void
    {
        $delete = 'DELETE FROM fujin_push_key WHERE profile_id = UNHEX(?) AND id = UNHEX(?)';
        if (!Id::isValid($id) || $this->tables->execute($delete, [$profileId, $id]) === 0) {
            throw Refusal::notFound('key', $id);
        }
    }

    /** Refuses anything but a key of this profile. */
    public function holder(string $profileId, #[\SensitiveParameter] string $key): Starter
    {
        $found = Id::isValid($profileId)
            ? $this->where('profile_id = UNHEX(?) AND sha256 = UNHEX(?)', [$profileId, hash('sha256', $key)])
            : [];
        ['id' => $id, 'name' => $name] = $found[0] ?? throw PushRefusal::wrongKey();
        $this->tables->execute('UPDATE fujin_push_key SET used_at = UTC_TIMESTAMP(3) WHERE id = UNHEX(?)', [$id]);

        return new Starter(Starter::PUSH, $name);
    }

    /**
     * @param list<string> $values
     * @return list<Key>
     */
    private function where(string $condition, array $values): array
    {
        $keys = [];
        $sql = "SELECT LOWER(HEX(id)) AS hex, name, created_at, used_at FROM fujin_push_key WHERE {$condition}";
        foreach ($this->tables->rows($sql, $values) as $cells) {
            $row = new StoredRow($cells);
            $keys[] = [
                'id' => (string) $row->text('hex'),
                'name' => (string) $row->text('name'),
                'createdAt' => $row->time('created_at'),
                'usedAt' => $row->time('used_at'),
            ];
        }

        return $keys;
    }
}
