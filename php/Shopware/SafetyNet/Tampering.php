<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware\SafetyNet;

use Symfony\Component\DependencyInjection\ContainerBuilder;
use Symfony\Component\DependencyInjection\Reference;

/** What plugins have done to a service of a container that is being compiled. Each finding is worded as a reason. */
final readonly class Tampering
{
    /** @var array<string, list<string>> by the service that they decorate */
    private array $decorators;

    public function __construct(
        private ContainerBuilder $container,
    ) {
        $decorators = [];
        foreach ($container->getDefinitions() as $id => $definition) {
            /** @var ?array{string} $decoration */
            $decoration = $definition->getDecoratedService();
            if ($decoration !== null) {
                $decorators[$this->target($decoration[0])][] = $id;
            }
        }
        $this->decorators = $decorators;
    }

    /** @return list<string> */
    public function replacements(string $id): array
    {
        return array_map(
            static fn(string $class): string => "the service {$id} is replaced by {$class}",
            $this->foreignClasses([$id]),
        );
    }

    /** @return list<string> those of its decorators too */
    public function decorations(string $id): array
    {
        $decorators = $this->decorators[$this->target($id)] ?? [];

        return array_merge(
            array_map(
                static fn(string $class): string => "the service {$id} is decorated by {$class}",
                $this->foreignClasses($decorators),
            ),
            ...array_map($this->decorations(...), $decorators),
        );
    }

    /**
     * @param list<string> $except
     * @return list<string>
     */
    public function foreignArguments(string $id, array $except): array
    {
        return array_map(
            static fn(string $class): string => "the service {$id} works with {$class}",
            $this->foreignClasses(array_diff(self::argumentsOf($this->container, $id), $except, ['service_container'])),
        );
    }

    /** @return list<string> the ids of the services that it is given */
    public static function argumentsOf(ContainerBuilder $container, string $id): array
    {
        $arguments = $container->has($id) ? $container->findDefinition($id)->getArguments() : [];
        $references = array_filter($arguments, static fn(mixed $argument): bool => $argument instanceof Reference);

        return array_values(array_map(strval(...), $references));
    }

    /**
     * @param array<string> $ids
     * @return list<string>
     */
    private function foreignClasses(array $ids): array
    {
        $classes = array_map(
            fn(string $id): ?string => $this->container->findDefinition($id)->getClass(),
            array_filter($ids, $this->container->has(...)),
        );

        return array_values(array_filter(array_filter($classes), Origin::isForeign(...)));
    }

    private function target(string $id): string
    {
        return $this->container->hasAlias($id) ? $this->target((string) $this->container->getAlias($id)) : $id;
    }
}
