<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Sandbox;

/** Builds each service once from its constructor's types, as a shop's container does. */
final class Services
{
    /** @param array<class-string, object> $services the ports, and whatever cannot be built */
    public function __construct(
        private array $services,
    ) {}

    /**
     * @template T of object
     * @param class-string<T> $class
     * @return T
     */
    public function get(string $class): object
    {
        /** @var T */
        return $this->services[$class] ??= $this->build($class);
    }

    /** @param class-string $name */
    private function build(string $name): object
    {
        $class = new \ReflectionClass($name);
        $arguments = [];
        foreach ($class->getConstructor()?->getParameters() ?? [] as $parameter) {
            $type = (string) $parameter->getType();
            $arguments[] = class_exists($type) || interface_exists($type)
                ? $this->get($type)
                : throw new \LogicException("{$name} needs a {$type}, which is no service");
        }

        return $class->newInstance(...$arguments);
    }
}
