<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Shop\Support;

/** Markup as a browser reads it: the spelling of entities, quotes and empty elements does not count. */
final class HtmlTree
{
    /** @return list<mixed> */
    public static function of(string $html): array
    {
        $document = new \DOMDocument();
        // libxml knows only the elements of HTML 4.
        $document->loadHTML("<?xml encoding=\"UTF-8\"><body>{$html}</body>", LIBXML_NOERROR | LIBXML_NOWARNING);

        return self::childrenOf($document->getElementsByTagName('body')->item(0));
    }

    /** @return list<mixed> */
    private static function childrenOf(\DOMNode $parent): array
    {
        return array_map(self::describe(...), iterator_to_array($parent->childNodes, preserve_keys: false));
    }

    /** @return array<string, mixed> */
    private static function describe(\DOMNode $node): array
    {
        if (!$node instanceof \DOMElement) {
            return [$node->nodeName => $node->nodeValue];
        }
        $attributes = array_column(iterator_to_array($node->attributes), 'value', 'name');

        return ['element' => $node->tagName, 'attributes' => $attributes, 'children' => self::childrenOf($node)];
    }
}
