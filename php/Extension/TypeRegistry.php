<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Extension;

use Fujin\Shuttle\Native\DataTypes;
use Fujin\Shuttle\ShuttleException;

/**
 * The engine's data types and those of plugins. A faulty plugin breaks only the type that it names.
 *
 * @internal
 */
final readonly class TypeRegistry
{
    /**
     * @param iterable<RequestHandler> $requestHandlers
     * @param iterable<TemplateContributor> $templateContributors
     */
    public function __construct(
        private iterable $requestHandlers = [],
        private iterable $templateContributors = [],
    ) {}

    /** @return ?PluginType null for one of the engine's types */
    public function pluginType(string $name): ?PluginType
    {
        $handlers = self::named($name, $this->requestHandlers);
        $templates = self::named($name, $this->templateContributors);
        $isBuiltIn = in_array($name, DataTypes::names(), strict: true);
        if ($handlers === [] && $templates === []) {
            return $isBuiltIn
                ? null
                : throw ShuttleException::wrongOption('type', $name, 'one of ' . implode(', ', $this->names()));
        }
        if ($isBuiltIn) {
            throw ShuttleException::faultyPluginType($name, 'is built in, so a plugin cannot declare it');
        }
        if (count($handlers) !== 1 || count($templates) !== 1) {
            throw ShuttleException::faultyPluginType($name, sprintf(
                'needs one service tagged %s and one tagged %s, but has %d and %d',
                RequestHandler::HANDLER_TAG,
                TemplateContributor::TEMPLATE_TAG,
                count($handlers),
                count($templates),
            ));
        }

        return new PluginType($handlers[0], $templates[0]);
    }

    /** @return list<string> */
    public function names(): array
    {
        $names = DataTypes::names();
        foreach ($this->requestHandlers as $handler) {
            $names[] = $handler->dataType();
        }

        return array_values(array_unique($names));
    }

    /**
     * @template T of RequestHandler|TemplateContributor
     * @param iterable<T> $services
     * @return list<T>
     */
    private static function named(string $name, iterable $services): array
    {
        return array_values(array_filter(
            iterator_to_array($services, preserve_keys: false),
            static fn(RequestHandler|TemplateContributor $service): bool => $service->dataType() === $name,
        ));
    }
}
