import type { Breach, ChangeGroup } from './changes';
import type { Mapping, PreviewColumn, StoredRows } from './mapping';
import type { Place } from './places';
import type { Schedule } from './unattended';

export type TransferMode = 'import' | 'export';

export type OptionValue = string | number | boolean | string[];

export type Options = Partial<Record<string, OptionValue | Mapping | Place | Schedule | null>>;

/** `field` is the header in the file, and `alias` the column that it stands for. */
export interface Column {
    field: string;
    alias: string;
}

export interface FileFacts {
    name: string;
    size: number;
    modifiedAt: string;
}

export interface ServerFile {
    path: string;
    size: number;
    modifiedAt: string;
}

export interface ProfileDraft {
    name: string;
    dataType: string;
    transferMode: TransferMode;
    options: Options;
    columns: Column[];
}

export interface Profile extends ProfileDraft {
    id: string;
    filePath: string | null;
    file: FileFacts | null;
    lastJob: Job | null;
    nextRunAt: string | null;
    schedulerIsLate: boolean;
    isOverdue: boolean;
}

export interface Preview {
    columns: PreviewColumn[];
    rows: string[][];
    stored: StoredRows | null;
    mappingError: string | null;
    shopwareFile: string | null;
    count: number;
    countIsExact: boolean;
    mode: 'sync' | 'queued';
}

export type JobStatus = 'waiting' | 'pending' | 'running' | 'stopping' | 'stopped' | 'finished' | 'no_new_file' | 'error';

export interface Job {
    id: string;
    profileId: string | null;
    profileName: string | null;
    dataType: string | null;
    transferMode: TransferMode | null;
    fileName: string | null;
    dryRun: boolean;
    status: JobStatus;
    phase: 'fetching' | 'resolving' | 'importing' | 'media' | 'exporting' | 'reindexing' | 'archiving' | 'delivering' | null;
    total: number;
    processed: number;
    progress: number;
    phaseDone: number;
    phaseTotal: number;
    stats: Record<'success' | 'created' | 'updated' | 'noChange' | 'skipped' | 'errors' | 'warnings' | 'empty', number>;
    cleanup: Record<'deactivated' | 'reactivated' | 'deleted', number> | null;
    error: string | null;
    errorCode: string | null;
    limits: Breach[];
    /** Of a preview that has finished. A list of jobs leaves them out. */
    changes?: ChangeGroup[] | null;
    startedBy: { kind: 'user' | 'integration' | 'console' | 'schedule' | 'push' | 'system'; name: string | null } | null;
    createdAt: string;
    duration: number | null;
    rate: number | null;
    remaining: number | null;
    waitsForWorker: boolean;
    canResume: boolean;
    canUndo: boolean;
    undoes: string | null;
    undoneBy: string | null;
    hasErrorFile: boolean;
    hasChangesFile: boolean;
    hasExportFile: boolean;
}

export type LogLevel = 'ERROR' | 'WARNING' | 'INFO' | 'DEBUG';

export interface LogPage {
    entries: { level: LogLevel; row: number; message: string }[];
    total: number;
    levels: Record<LogLevel, number>;
}

export interface Paging {
    page: number;
    limit: number;
}

export interface ShopStatus {
    extensionLoaded: boolean;
    adminWorker: boolean;
    waitingJobs: number;
    syncRowThreshold: number;
    chunkSize: number;
    defaults: Options;
}

export interface DataType {
    name: string;
    columns: string[];
}
