<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Engine;

use Fujin\Shuttle\Port\ConditionCheck;

/**
 * One node of a rule's condition tree.
 *
 * @psalm-type Node = array{type: string, value: ?array<array-key, mixed>, scriptId: ?string, children: int}
 */
final readonly class Condition
{
    /**
     * @param ?array<array-key, mixed> $value
     * @param ?string $scriptId the hex id of an app's condition
     */
    public function __construct(
        public string $type,
        public ?array $value,
        public ?string $scriptId,
        public int $children,
    ) {}

    /**
     * @param list<Node> $nodes those of one rule
     * @return ?string all that is wrong with them
     */
    public static function refusalOf(array $nodes, ?ConditionCheck $check): ?string
    {
        $faults = [];
        foreach ($nodes as $node) {
            $condition = new self($node['type'], $node['value'], $node['scriptId'], $node['children']);
            foreach ($check?->faults($condition) ?? [] as $fault) {
                $faults[] = "\"{$condition->type}\": {$fault}";
            }
        }

        return $faults === [] ? null : implode('; ', array_unique($faults));
    }
}
