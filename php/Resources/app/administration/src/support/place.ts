import type { Place } from '../api/places';
import type { ProfileDraft, TransferMode } from '../api/types';

export const OPTION = { import: 'source', export: 'target' } as const;

/** Each with an example of a folder, and the keys of its login. */
export const KINDS = {
    local: ['erp/', []],
    https: ['https://erp.example/feeds/', ['user', 'password', 'token', 'tokenHeader']],
    sftp: ['sftp://erp.example/feeds/', ['user', 'password', 'privateKey', 'fingerprint']],
    ftps: ['ftps://erp.example/feeds/', ['user', 'password', 'fingerprint']],
    ftp: ['ftp://erp.example/feeds/', ['user', 'password']],
    s3: ['s3://bucket/feeds/', ['user', 'password', 'endpoint', 'region']],
} satisfies Record<string, [string, string[]]>;

export type Kind = keyof typeof KINDS;

export const RANGES: Partial<Record<string, { min: number; max: number }>> = {
    stableSeconds: { min: 0, max: 3600 },
    waitSeconds: { min: 0, max: 3600 },
    timeout: { min: 1, max: 600 },
    maxSize: { min: 1, max: 4000 },
};

export function placeOf({ transferMode, options }: ProfileDraft): Place | null {
    const place = options[OPTION[transferMode]];

    return place && typeof place === 'object' ? place as Place : null;
}

/** Null for a path, which may also be a URL that is half typed. */
export function kindOfUrl(url: string): Kind | null {
    const scheme = /^(\w+):\/\//.exec(url)?.[1].replace(/^http$/, 'https') ?? '';

    return Object.hasOwn(KINDS, scheme) ? scheme as Kind : null;
}

/** All but `url`. */
export function keysOf(kind: Kind, mode: TransferMode): string[] {
    const isWeb = kind === 'https';
    const own = mode === 'import'
        ? ['marker', ...(isWeb ? [] : ['archive']), 'stableSeconds', 'waitSeconds', 'maxSize']
        : [isWeb ? 'method' : 'marker'];

    return [...KINDS[kind][1], ...own, 'timeout'];
}
