<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Bench;

/** A workload at one point in a database's life, with what each side took for it. */
final class Scenario
{
    /** @var array<string, non-empty-list<Measurement>> */
    private array $runs = [];

    /** @var array<string, int>|null */
    private ?array $outcome = null;

    public function __construct(
        public readonly string $name,
        public readonly Workload $workload,
    ) {}

    /** @param array<string, int> $outcome */
    public function record(Side $side, Measurement $measurement, array $outcome): void
    {
        $this->outcome ??= $outcome;
        if ($outcome !== $this->outcome) {
            $both = json_encode([$this->outcome, $outcome], JSON_THROW_ON_ERROR);
            throw new \RuntimeException("{$this->name}: the runs did not do the same work: {$both}");
        }
        $this->runs[$side->name][] = $measurement;
    }

    public function summary(Side $side): Measurement
    {
        return Measurement::summarize($this->runs[$side->name]);
    }

    public function rate(Side $side): float
    {
        return $this->workload->rows() / $this->summary($side)->seconds;
    }

    public function speedup(Side $side, Side $other): float
    {
        return $this->rate($side) / $this->rate($other);
    }
}
