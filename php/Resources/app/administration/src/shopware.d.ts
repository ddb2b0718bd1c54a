/** The part of the admin's global API that the module uses, as far as 6.6 and 6.7 agree on it. */
import type { DefineComponent, defineComponent } from 'vue';
import type { RouteLocationNormalizedLoaded, Router } from 'vue-router';

interface Notification {
    title?: string;
    message: string;
}

type NotificationMixin = DefineComponent<object, object, object, Record<never, never>, {
    createNotificationSuccess(notification: Notification): void;
    createNotificationInfo(notification: Notification): void;
    createNotificationError(notification: Notification): void;
}>;

interface Criteria {
    addAssociation(path: string): Criteria;
}

interface Services {
    acl: { can(privilege: string): boolean };
    loginService: { getToken(): string };
    privileges: { addPrivilegeMappingEntry(entry: object): void };
    repositoryFactory: { create(entity: string): { search<Entity>(criteria: Criteria): Promise<Entity[]> } };
}

interface Containers {
    init: { httpClient: { request<Data>(config: HttpRequest): Promise<HttpResponse<Data>> } };
    factory: { locale: { getLastKnownLocale(): string } };
}

declare global {
    interface HttpRequest {
        method?: 'get' | 'post' | 'delete';
        url?: string;
        headers?: Record<string, string>;
        params?: object;
        data?: unknown;
        responseType?: 'blob';
        timeout?: number;
        signal?: AbortSignal;
        onUploadProgress?: (event: { loaded: number }) => void;
    }

    interface HttpResponse<Data> {
        status: number;
        headers: Partial<Record<string, string>>;
        data: Data;
    }

    const Shopware: {
        Application: { getContainer<Name extends keyof Containers>(name: Name): Containers[Name] };
        Component: { register(name: string, config: object): void; wrapComponentConfig: typeof defineComponent };
        Context: { api: { apiPath: string }; app: { config: { version: string } } };
        Data: { Criteria: new (page: number, limit: number) => Criteria };
        Mixin: { getByName(name: 'notification'): NotificationMixin };
        Module: { register(name: string, manifest: object): void };
        Service<Name extends keyof Services>(name: Name): Services[Name];
        Utils: {
            createId(): string;
            format: { date(time: string, options?: Intl.DateTimeFormatOptions): string };
        };
    };
}

declare module 'vue' {
    interface ComponentCustomProperties {
        $createTitle(identifier?: string): string;
        $route: RouteLocationNormalizedLoaded;
        $router: Router;
        $t(key: string, values?: Record<string, string | number>): string;
        $te(key: string): boolean;
    }
}
