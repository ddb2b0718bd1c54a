// Checks that both languages have the same snippets with the same placeholders, and every one that the source names.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';

function flatten(snippets: object, prefix = ''): [string, string][] {
    return Object.entries(snippets).flatMap(([key, value]: [string, object | string]): [string, string][] => (
        typeof value === 'string' ? [[prefix + key, value]] : flatten(value, `${prefix}${key}.`)
    ));
}

function placeholders(locale: string): Record<string, string[]> {
    const snippets = flatten(JSON.parse(readFileSync(`src/snippet/${locale}.json`, 'utf8')) as object);

    return Object.fromEntries(snippets.map(([key, text]) => [key, (text.match(/\{\w+\}/g) ?? []).sort()]));
}

const english = placeholders('en-GB');
assert.deepEqual(placeholders('de-DE'), english);

const named = readdirSync('src', { recursive: true, encoding: 'utf8' })
    .filter((path) => /\.(ts|twig)$/.test(path))
    .flatMap((path) => [...readFileSync(`src/${path}`, 'utf8').matchAll(/\b(?:t|confirm)\('([\w.]+)'/g)])
    .map(([, key]) => `fujin-shuttle.${key}`);
assert.notEqual(named.length, 0);
assert.deepEqual(named.filter((key) => !(key in english)), []);
