import type { Options, TransferMode } from '../api/types';

/** `fallback` is the engine's default, for options that have no setting. */
export type OptionField = {
    name: string;
    fallback?: string | number;
    only?: string[];
    advanced?: true;
    /** Whether the other options give it a meaning. */
    needs?: (options: Options) => boolean;
} & (
    | { kind: 'text' | 'flag' | 'locales' | 'columns' }
    | { kind: 'key'; choices: string[] }
    | { kind: 'number'; min: number; max?: number }
    | { kind: 'choice'; choices: string[] }
    | { kind: 'entity'; entity: string }
);

const PRODUCTS = ['product', 'product_variants', 'inventory', 'product_extra'];

const CREATING = ['product', 'product_variants'];

const FEEDING = [...CREATING, 'inventory'];

const REGISTERS = ['category', 'entities_metadata', 'rules'];

const KEYS = ['product_number', 'id', 'ean'];

const SHOPWARES = [...CREATING, 'product_extra', 'category', 'entities_metadata'];

const PATHS = ['product', 'category'];

const DELIMITERS = [',', ';', 'tab', '|'];

const IMAGES = ['product', 'product_variants', 'category'];

const imageLimit = (name: string, max: number): OptionField => (
    { name, kind: 'number', min: 1, max, only: IMAGES, advanced: true }
);

/** A profile can only tighten it. */
const productLimit = (name: string, min: number, fallback: number): OptionField => (
    { name, kind: 'number', min, max: fallback, fallback, only: PRODUCTS, advanced: true }
);

const flag = (name: string, ...only: string[]): OptionField => ({ name, kind: 'flag', only, advanced: true });

const choice = (name: string, choices: string[], rest: Pick<OptionField, 'only' | 'advanced'>): OptionField => (
    { name, kind: 'choice', choices, fallback: choices[0], ...rest }
);

const deletes = ({ cleanup }: Options) => cleanup === 'delete';

const PARENT_CATEGORY: OptionField = { name: 'parentCategory', kind: 'entity', entity: 'category', only: PATHS };

const SHARED: OptionField[] = [
    { name: 'listDelimiter', kind: 'text', advanced: true },
    { name: 'categoryPathDelimiter', kind: 'text', only: PATHS, advanced: true },
    { name: 'batchSize', kind: 'number', min: 1, fallback: 500, advanced: true },
];

const FIELDS: Record<TransferMode, OptionField[]> = {
    import: [
        PARENT_CATEGORY,
        choice('lists', ['replace', 'add'], { only: ['product', 'product_variants'] }),
        { name: 'matchBy', kind: 'key', choices: KEYS, fallback: KEYS[0], only: FEEDING },
        choice('mode', ['both', 'create', 'update'], { only: [...CREATING, ...REGISTERS] }),
        { name: 'mode', kind: 'choice', choices: ['update'], only: ['inventory', 'product_extra'] },
        { name: 'setOnCreate', kind: 'columns', only: [...CREATING, ...REGISTERS] },
        { name: 'newActive', kind: 'flag', only: CREATING },
        { name: 'newCategory', kind: 'entity', entity: 'category', only: ['product'] },
        { name: 'newSalesChannel', kind: 'entity', entity: 'sales_channel', only: ['product'] },
        { name: 'feed', kind: 'text', only: FEEDING },
        { name: 'cleanup', kind: 'choice', choices: ['deactivate', 'delete'], only: FEEDING },
        { name: 'maxMissing', kind: 'number', min: 0, max: 100, fallback: 20, only: FEEDING, needs: ({ cleanup }) => !!cleanup },
        { name: 'deleteAfter', kind: 'number', min: 0, max: 3650, fallback: 30, only: FEEDING, needs: deletes },
        choice('stock', ['absolute', 'minus-open-orders'], { only: ['inventory'] }),
        { name: 'encoding', kind: 'text', fallback: 'UTF-8' },
        { name: 'decimalMark', kind: 'choice', choices: ['.', ','] },
        { name: 'dateOrder', kind: 'choice', choices: ['dmy', 'mdy'] },
        { name: 'sheet', kind: 'text' },
        { name: 'recordPath', kind: 'text' },
        { name: 'format', kind: 'choice', choices: ['csv', 'xlsx', 'json', 'jsonl', 'xml'], advanced: true },
        { name: 'delimiter', kind: 'choice', choices: DELIMITERS, advanced: true },
        flag('autoCreateCategories', ...PATHS),
        flag('autoCreateManufacturers', 'product', 'product_variants'),
        flag('autoCreatePropertyOptions', 'product', 'product_variants', 'product_extra'),
        flag('autoCreateCustomFields', 'product', 'product_variants', 'product_extra'),
        flag('autoCreateVariantParents', 'product_variants'),
        choice('origin', ['auto', 'fujin', 'shopware'], { only: SHOPWARES, advanced: true }),
        flag('mediaDownload', ...IMAGES),
        flag('mediaRecheck', ...IMAGES),
        choice('mediaImportMode', ['native', 'filesaver', 'worker'], { only: IMAGES, advanced: true }),
        choice('mediaThumbnails', ['queued', 'sync', 'none'], { only: IMAGES, advanced: true }),
        imageLimit('mediaConnections', 64),
        imageLimit('mediaTimeout', 600),
        imageLimit('mediaMaxSize', 4000),
        imageLimit('mediaWorkers', 64),
        productLimit('maxPriceJumps', 0, 20),
        productLimit('maxDeactivated', 0, 20),
        productLimit('priceFall', 1, 50),
        productLimit('priceRise', 1, 900),
        productLimit('limitsFrom', 1, 100),
        { name: 'maxFailed', kind: 'number', min: 0, max: 100, advanced: true },
        choice('reindex', ['auto', 'full', 'none'], { advanced: true }),
        ...SHARED,
        { name: 'concurrency', kind: 'number', min: 1, max: 64, advanced: true },
        { name: 'syncRowThreshold', kind: 'number', min: 0, advanced: true },
    ],
    export: [
        { name: 'exportFormat', kind: 'choice', choices: ['csv', 'xlsx', 'jsonl'] },
        { name: 'columns', kind: 'columns' },
        { name: 'locales', kind: 'locales' },
        { name: 'salesChannel', kind: 'entity', entity: 'sales_channel', only: [...PRODUCTS, 'category'] },
        { name: 'category', kind: 'entity', entity: 'category', only: [...PRODUCTS, 'category'] },
        { name: 'manufacturer', kind: 'entity', entity: 'product_manufacturer', only: PRODUCTS },
        { name: 'changedSince', kind: 'text', only: [...PRODUCTS, 'category', 'entities_metadata', 'rules'] },
        choice('exportDelimiter', DELIMITERS, { advanced: true }),
        choice('exportDecimalMark', ['.', ','], { advanced: true }),
        choice('exportEncoding', ['utf-8', 'utf-8-bom', 'windows-1252'], { advanced: true }),
        choice('exportLineEnd', ['lf', 'crlf'], { advanced: true }),
        { ...PARENT_CATEGORY, advanced: true },
        ...SHARED,
    ],
};

/** An option without a value is left out, so that its setting applies. */
export function withOption(options: Options, name: string, value: Options[string]): Options {
    const isBlank = value === null || value === undefined || value === '' || (Array.isArray(value) && value.length === 0);

    return isBlank ? Object.fromEntries(Object.entries(options).filter(([key]) => key !== name)) : { ...options, [name]: value };
}

export function optionFields(mode: TransferMode, dataType: string): OptionField[] {
    return FIELDS[mode].filter(({ only }) => only?.includes(dataType) ?? true);
}
