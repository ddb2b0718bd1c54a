type Scalar = string | number | boolean | null;

export type Unlisted = 'keep' | 'blank' | 'fail';

export interface Rule {
    from?: string | string[];
    join?: string;
    tree?: { id: string; parent: string };
    value?: Scalar;
    expression?: string;
    values?: Record<string, Scalar>;
    unlisted?: Unlisted;
    default?: Scalar;
}

/** The option `mapping` of docs/mapping.md. */
export interface Mapping {
    columns?: Record<string, Rule | string>;
    filter?: string;
    ignore?: string[];
    otherColumns?: 'import' | 'ignore';
}

export interface PreviewColumn {
    header: string;
    field: string | null;
    /** Our columns that take cells from it. */
    feeds: string[];
    suggestion: string | null;
}

export interface StoredCell {
    value?: string | boolean;
    clears?: true;
    error?: string;
}

export interface StoredRows {
    columns: string[];
    missingKey: string | null;
    rows: { row: number; skipped: boolean; error: string | null; cells: StoredCell[] }[];
}
