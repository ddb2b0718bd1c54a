import type { RunRequest } from './changes';
import { download, get, post, remove } from './http';
import type { DataType, Job, LogLevel, LogPage, Paging, Preview, Profile, ProfileDraft, ServerFile, ShopStatus } from './types';

export const shop = {
    status: () => get<ShopStatus>('/status'),
    dataTypes: async () => (await get<{ dataTypes: DataType[] }>('/data-types')).dataTypes,
    storefrontRoot: () => get<{ name: string | null }>('/storefront-root'),
    serverFiles: () => get<{ files: ServerFile[]; truncated: boolean }>('/server-files'),
    downloadSample: (kind: 'template' | 'example', dataType: string) => download(`/${kind}`, { dataType }),
};

export const profiles = {
    list: async () => (await get<{ profiles: Profile[] }>('/profile')).profiles,
    get: (id: string) => get<Profile>(`/profile/${id}`),
    save: async (id: string | undefined, draft: ProfileDraft) => (
        await post<{ id: string }>('/profile', { id, ...draft })
    ).id,
    delete: (id: string) => remove(`/profile/${id}`),
    preview: (id: string) => get<Preview>(`/profile/${id}/preview`),
    previewDraft: (id: string, { dataType, options, columns }: ProfileDraft) => (
        post<Preview>(`/profile/${id}/preview`, { dataType, options: { ...options, source: undefined }, columns })
    ),
    useServerFile: (id: string, path: string) => post<unknown>(`/profile/${id}/use-server-file`, { path }),
    uploadChunk: (id: string, form: FormData, config: HttpRequest) => (
        post<unknown>(`/profile/${id}/upload-chunk`, form, config)
    ),
    run: async (id: string, request: RunRequest) => (await post<{ jobId: string }>(`/profile/${id}/run`, request)).jobId,
    downloadExport: (id: string) => download(`/profile/${id}/export`),
    downloadDefinition: (id: string) => download(`/profile/${id}/definition`),
    importDefinition: async (definition: object) => (await post<{ id: string }>('/profile/definition', definition)).id,
};

export const jobs = {
    list: (query: Paging & { profileId?: string; status?: string }) => get<{ jobs: Job[]; total: number }>('/job', query),
    get: (id: string) => get<Job>(`/job/${id}/status`),
    log: (id: string, query: Paging & { level?: LogLevel; search?: string }) => get<LogPage>(`/job/${id}/log`, query),
    stop: (id: string) => post<Job>(`/job/${id}/stop`),
    resume: (id: string, request: Pick<RunRequest, 'confirmed'> = {}) => post<Job>(`/job/${id}/resume`, request),
    undo: async (id: string) => (await post<{ jobId: string }>(`/job/${id}/undo`)).jobId,
    downloadErrorFile: (id: string) => download(`/job/${id}/error-file`),
    downloadChangesFile: (id: string) => download(`/job/${id}/changes-file`),
    downloadExportFile: (id: string) => download(`/job/${id}/export-file`),
};
