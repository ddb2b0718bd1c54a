const BASE = '/_action/fujin-shuttle';

const CODE_PREFIX = 'FUJIN_SHUTTLE__';

interface ErrorBody {
    errors?: { code?: string; detail?: string; meta?: { parameters?: Record<string, string> } }[];
}

export class ApiError extends Error {
    constructor(
        /** 0 if no answer came. */
        readonly status: number,
        readonly code: string,
        detail: string,
        readonly parameters: Partial<Record<string, string>> = {},
    ) {
        super(detail);
    }

    get mayPass(): boolean {
        return this.status === 0 || (this.status >= 500 && this.code !== 'EXTENSION_MISSING');
    }
}

async function toApiError(failure: unknown): Promise<ApiError> {
    const { response } = failure as { response?: HttpResponse<Blob | ErrorBody | undefined> };
    if (!response?.status) {
        return new ApiError(0, 'NO_ANSWER', '');
    }
    // A failed download brings its JSON as a blob, and a proxy may answer with HTML.
    const body = response.data instanceof Blob
        ? await new Response(response.data).json().catch(() => undefined) as ErrorBody | undefined
        : response.data;
    const error = body?.errors?.[0];

    return new ApiError(
        response.status,
        error?.code?.replace(CODE_PREFIX, '') ?? '',
        error?.detail ?? `HTTP ${response.status}`,
        error?.meta?.parameters,
    );
}

async function send<Data>(path: string, config: HttpRequest): Promise<HttpResponse<Data>> {
    try {
        return await Shopware.Application.getContainer('init').httpClient.request<Data>({
            url: BASE + path,
            // 6.7 gives up after 30 seconds, which an inline run, an upload or an export may exceed.
            timeout: 0,
            headers: { Accept: 'application/json', Authorization: `Bearer ${Shopware.Service('loginService').getToken()}` },
            ...config,
        });
    } catch (failure) {
        throw await toApiError(failure);
    }
}

export async function get<Data>(path: string, params: object = {}): Promise<Data> {
    return (await send<Data>(path, { method: 'get', params })).data;
}

export async function post<Data>(path: string, data: unknown = {}, config: HttpRequest = {}): Promise<Data> {
    return (await send<Data>(path, { method: 'post', data, ...config })).data;
}

export async function remove(path: string): Promise<void> {
    await send(path, { method: 'delete' });
}

function fileName(disposition: string): string {
    const encoded = /filename\*=utf-8''([^;]+)/i.exec(disposition)?.[1];

    return encoded ? decodeURIComponent(encoded) : /filename="?([^";]+)/i.exec(disposition)?.[1] ?? 'download';
}

/** A plain link could not carry the bearer token. */
export async function download(path: string, params: object = {}): Promise<void> {
    const response = await send<Blob>(path, { method: 'get', params, responseType: 'blob' });
    const link = document.createElement('a');
    link.href = URL.createObjectURL(response.data);
    link.download = fileName(response.headers['content-disposition'] ?? '');
    link.click();
    // Browsers read the blob only after the click has returned.
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
