import type { Mapping, Rule, StoredCell, Unlisted } from '../api/mapping';

export const RULE_KINDS = ['expression', 'value', 'headers', 'tree'] as const;

/** A rule as its form holds it: with the input of every kind, and perhaps unfinished. */
export interface RuleForm {
    id: number;
    column: string;
    kind: typeof RULE_KINDS[number];
    headers: string[];
    /** Whether `from` was one header, which then is not imported under its own name. */
    renames: boolean;
    join: string;
    treeId: string;
    treeParent: string;
    value: string;
    expression: string;
    values: [string, string][];
    unlisted: Unlisted;
    default: string;
}

let lastId = 0;

function text(value: Rule['value']): string {
    return String(typeof value === 'boolean' ? Number(value) : value ?? '');
}

function kindOf(rule: Rule): RuleForm['kind'] {
    if (rule.from === undefined) {
        return rule.value === undefined ? 'expression' : 'value';
    }

    return rule.tree ? 'tree' : 'headers';
}

export function formOf(column = '', written: Rule | string = {}): RuleForm {
    const rule = typeof written === 'string' ? { from: written } : written;

    return {
        id: ++lastId,
        column,
        kind: kindOf(rule),
        headers: [rule.from ?? []].flat(),
        renames: typeof rule.from === 'string',
        join: rule.join ?? ' ',
        treeId: rule.tree?.id ?? '',
        treeParent: rule.tree?.parent ?? '',
        value: text(rule.value),
        expression: rule.expression ?? '',
        values: Object.entries(rule.values ?? {}).map(([cell, value]) => [cell, text(value)]),
        unlisted: rule.unlisted ?? 'keep',
        default: text(rule.default),
    };
}

function originOf({ kind, headers, renames, join, treeId: id, treeParent: parent, value, expression }: RuleForm): Rule | null {
    const from = headers.at(0);

    return {
        expression: expression.trim() ? { expression } : null,
        value: value.trim() ? { value } : null,
        headers: from ? (headers.length > 1 ? { from: headers, join } : { from: renames ? from : headers }) : null,
        tree: from && id && parent ? { from, tree: { id, parent } } : null,
    }[kind];
}

/** Null while the form is unfinished. */
export function ruleOf(form: RuleForm): Rule | null {
    const origin = form.column ? originOf(form) : null;
    if (origin === null || form.kind === 'value') {
        return origin;
    }
    const values = form.values.filter(([cell]) => cell.trim());

    return {
        ...origin,
        ...(values.length ? { values: Object.fromEntries(values), unlisted: form.unlisted } : {}),
        ...(form.default ? { default: form.default } : {}),
    };
}

/** Without the keys that say nothing; undefined if none is left. */
export function compact(mapping: Mapping): Mapping | undefined {
    const said = Object.entries(mapping).filter(([, value]) => Object.keys((value as object | undefined) ?? {}).length);

    return said.length ? Object.fromEntries(said) : undefined;
}

export function describeCell({ value, clears, error }: StoredCell, translate: (key: string) => string): string {
    if (error || clears) {
        return translate(error ? 'preview.error' : 'preview.clears');
    }

    return typeof value === 'boolean' ? translate(value ? 'preview.yes' : 'preview.no') : value ?? '';
}

/** How an expression names a header. */
export function variableOf(header: string): string {
    const isKeyword = /^(and|or|not|in|is|if|else|true|false|none|row)$/i.test(header);

    return /^[\p{L}_][\p{L}\d_]*$/u.test(header) && !isKeyword ? header : `row['${header.replace(/['\\]/g, '\\$&')}']`;
}
