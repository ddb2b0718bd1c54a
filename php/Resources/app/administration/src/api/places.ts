import { post } from './http';
import type { ProfileDraft } from './types';

/** A source or a target. */
export type Place = Partial<Record<string, string | number>>;

export interface FoundFile {
    name: string;
    size: number | null;
    modifiedAt: string | null;
    state: 'new' | 'waiting' | 'taken';
}

export interface ConnectionTest {
    error: string | null;
    /** Of a server that is not trusted. */
    fingerprint: string | null;
    files: FoundFile[];
    total: number;
}

export const places = {
    test: (id: string | undefined, { transferMode, options }: ProfileDraft) => (
        post<ConnectionTest>('/test-connection', { id, transferMode, options })
    ),
    sample: (id: string) => post<unknown>(`/profile/${id}/source/sample`),
    forget: (id: string, name: string) => post<unknown>(`/profile/${id}/source/forget`, { name }),
};
