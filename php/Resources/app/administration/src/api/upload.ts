import { ApiError } from './http';
import { profiles, shop } from './routes';

const RETRY_PAUSES_MS = [500, 2000, 5000];

/** The server takes a repeated chunk, so one whose answer was lost can be sent again. */
async function persistently(attempt: () => Promise<unknown>, signal: AbortSignal): Promise<unknown> {
    for (const pause of RETRY_PAUSES_MS) {
        try {
            return await attempt();
        } catch (error) {
            if (signal.aborted || !(error instanceof ApiError && error.mayPass)) {
                throw error;
            }
            await new Promise((resolve) => setTimeout(resolve, pause));
        }
    }

    return attempt();
}

export async function upload(
    profileId: string,
    file: File,
    signal: AbortSignal,
    onProgress: (sentBytes: number) => void,
): Promise<void> {
    const size = (await shop.status()).chunkSize;
    const total = Math.max(1, Math.ceil(file.size / size));
    const uploadId = Shopware.Utils.createId();

    for (let index = 0; index < total; index += 1) {
        const start = index * size;
        const chunk = file.slice(start, start + size);
        const form = new FormData();
        form.set('uploadId', uploadId);
        form.set('index', String(index));
        form.set('total', String(total));
        form.set('fileName', file.name);
        form.set('file', chunk, 'chunk');
        await persistently(() => profiles.uploadChunk(profileId, form, {
            signal,
            onUploadProgress: ({ loaded }) => onProgress(start + Math.min(loaded, chunk.size)),
        }), signal);
    }
}
