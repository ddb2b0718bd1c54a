<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Profile;

use Fujin\Shuttle\Refusal;
use Fujin\Shuttle\Schema\Id;
use Fujin\Shuttle\Schema\StoredRow;
use Fujin\Shuttle\Schema\Tables;

final readonly class ProfileStore
{
    public function __construct(
        private Tables $tables,
    ) {}

    /** @return list<Profile> by name */
    public function all(): array
    {
        return $this->where('TRUE', []);
    }

    public function find(string $id): ?Profile
    {
        return Id::isValid($id) ? $this->where('p.id = UNHEX(?)', [$id])[0] ?? null : null;
    }

    public function get(string $id): Profile
    {
        return $this->find($id) ?? throw Refusal::notFound('profile', $id);
    }

    /**
     * Runs the work while nobody else, on any host, changes or starts the profile.
     *
     * @template T
     * @param \Closure(): T $work
     * @return T
     */
    public function locked(string $id, \Closure $work): mixed
    {
        return $this->tables->transaction(function () use ($id, $work): mixed {
            // First in the transaction, so that its snapshot is taken after the wait.
            $this->tables->column('SELECT 1 FROM fujin_profile WHERE id = UNHEX(?) FOR UPDATE', [$id]);

            return $work();
        });
    }

    /** Call it inside locked(). */
    public function save(Profile $profile): void
    {
        $stored = $this->find($profile->id);
        $cells = 'name = ?, data_type = ?, transfer_mode = ?, options = ?, file_path = ?';
        $this->tables->execute(
            $stored === null
                ? "INSERT INTO fujin_profile SET {$cells}, created_at = UTC_TIMESTAMP(3), id = UNHEX(?)"
                : "UPDATE fujin_profile SET {$cells}, updated_at = UTC_TIMESTAMP(3) WHERE id = UNHEX(?)",
            [
                $profile->name,
                $profile->dataType,
                $profile->mode->value,
                StoredRow::json((object) $profile->options->values),
                $profile->filePath,
                $profile->id,
            ],
        );
        if ($profile->columns->entries === ($stored?->columns->entries ?? [])) {
            return;
        }
        $this->tables->execute('DELETE FROM fujin_profile_column WHERE profile_id = UNHEX(?)', [$profile->id]);
        $rows = array_map(static fn(array $column): array => [
            $column['field'],
            $column['alias'],
            $column['position'],
        ], $profile->columns->positioned());
        $this->tables->insertChildren(
            'fujin_profile_column',
            'profile_id, field, alias, position',
            $profile->id,
            $rows,
        );
    }

    public function delete(string $id): void
    {
        $this->tables->execute('DELETE FROM fujin_profile WHERE id = UNHEX(?)', [$id]);
    }

    /**
     * @param list<string> $values
     * @return list<Profile>
     */
    private function where(string $condition, array $values): array
    {
        $columns = [];
        $sql = "SELECT LOWER(HEX(p.id)) AS profile, c.field, c.alias FROM fujin_profile p
                JOIN fujin_profile_column c ON c.profile_id = p.id WHERE {$condition} ORDER BY c.position, c.id";
        foreach ($this->tables->rows($sql, $values) as $row) {
            $columns[(string) $row['profile']][] = [
                'field' => (string) $row['field'],
                'alias' => (string) $row['alias'],
            ];
        }

        $profiles = [];
        $sql = "SELECT p.*, LOWER(HEX(p.id)) AS hex FROM fujin_profile p WHERE {$condition} ORDER BY p.name, p.id";
        foreach ($this->tables->rows($sql, $values) as $cells) {
            $row = new StoredRow($cells);
            $id = (string) $row->text('hex');
            $profiles[] = new Profile(
                $id,
                (string) $row->text('name'),
                (string) $row->text('data_type'),
                TransferMode::from((string) $row->text('transfer_mode')),
                new ProfileOptions($row->object('options')),
                $row->text('file_path') === '' ? null : $row->text('file_path'),
                new Columns($columns[$id] ?? []),
                $row->time('created_at'),
                $row->time('updated_at'),
            );
        }

        return $profiles;
    }
}
