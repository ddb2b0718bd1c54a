<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Platform\Cleanup;

// @mago-expect lint:cyclomatic-complexity
/** The rules of docs/cleanup.md. A variant's number is its parent's and a digit. */
final class Model
{
    /** @var array<string, ?int> each product's own flag */
    public array $active = [];

    /** @var array<string, true> */
    public array $ordered = [];

    /** @var array<string, array<string, 'listed'|'missing'|'left'>> by product and feed */
    private array $standing = [];

    /** @var array<string, array{string, ?int}> the feed that deactivated a product, and the flag before */
    private array $deactivated = [];

    /**
     * @param array<string, bool> $rows whether each is valid, parents first
     * @return array{deactivated: int, reactivated: int, deleted: int}
     */
    public function run(string $feed, array $rows, ?string $cleanup): array
    {
        $counts = ['deactivated' => 0, 'reactivated' => 0, 'deleted' => 0];
        foreach ($rows as $number => $isValid) {
            if ($isValid && (strlen($number) === 1 || array_key_exists($number[0], $this->active))) {
                $this->active += [$number => strlen($number) === 1 ? 1 : null];
                $counts['reactivated'] += $this->revive($number) + $this->revive($number[0]);
            }
            if (array_key_exists($number, $this->active)) {
                $this->standing[$number][$feed] = 'listed';
            }
        }
        $named = [...array_keys($rows), ...array_map(static fn(string $it): string => $it[0], array_keys($rows))];
        $isOwned = fn(string $number): bool => ($this->standing[$number][$feed] ?? 'left') !== 'left';
        $missing = $cleanup === null ? [] : array_filter(array_diff(array_keys($this->active), $named), $isOwned);
        // Variants before their parents.
        rsort($missing);
        foreach ($missing as $number) {
            $outcome = $this->cleanUp($number, $feed, (string) $cleanup);
            if ($outcome !== null) {
                $counts[$outcome]++;
            }
        }

        return $counts;
    }

    private function revive(string $number): int
    {
        $returns = array_key_exists($number, $this->deactivated) && $this->active[$number] === 0;
        $this->active[$number] = $returns ? $this->deactivated[$number][1] : $this->active[$number];
        unset($this->deactivated[$number]);

        return (int) $returns;
    }

    /** @return 'deactivated'|'deleted'|null */
    private function cleanUp(string $number, string $feed, string $cleanup): ?string
    {
        $by = $this->deactivated[$number][0] ?? null;
        $this->standing[$number][$feed] = 'missing';
        if (($by !== null) !== ($this->active[$number] === 0)) {
            $leave = static fn(string $standing): string => $standing === 'missing' && $by !== null
                ? 'left'
                : $standing;
            $this->standing[$number] = [...array_map($leave, $this->standing[$number]), $feed => 'left'];
            unset($this->deactivated[$number]);

            return null;
        }
        $family = array_filter(array_keys($this->active), static fn(string $it): bool => str_starts_with($it, $number));
        $standings = array_merge(...array_map(fn(string $it): array => array_values(
            $this->standing[$it] ?? [],
        ), $family));
        if (in_array('listed', $standings, strict: true)) {
            return null;
        }
        if ($by === null) {
            [$this->deactivated[$number], $this->active[$number]] = [[$feed, $this->active[$number]], 0];

            return 'deactivated';
        }
        if ($cleanup !== 'delete' || $by !== $feed || array_key_exists($number, $this->ordered) || count($family) > 1) {
            return null;
        }
        unset($this->active[$number], $this->standing[$number], $this->deactivated[$number]);

        return 'deleted';
    }
}
