import { get, post, remove } from './http';

/** A profile's option `schedule`. It has either `cron` or `at`. */
export interface Schedule {
    cron?: string;
    at?: string;
    timeZone: string;
    paused?: boolean;
}

export interface PushKey {
    id: string;
    name: string;
    createdAt: string;
    usedAt: string | null;
}

export async function nextRuns(schedule: Schedule): Promise<string[]> {
    return (await get<{ runs: string[] }>('/next-runs', schedule)).runs;
}

export const pushKeys = {
    list: async (profileId: string) => (await get<{ keys: PushKey[] }>(`/profile/${profileId}/key`)).keys,
    create: (profileId: string, name: string) => post<{ id: string; key: string }>(`/profile/${profileId}/key`, { name }),
    revoke: (profileId: string, id: string) => remove(`/profile/${profileId}/key/${id}`),
};
