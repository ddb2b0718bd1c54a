import type { Job, JobStatus } from '../api/types';

const ACTIVE: JobStatus[] = ['waiting', 'pending', 'running', 'stopping'];

export const STATUSES: JobStatus[] = [...ACTIVE, 'stopped', 'finished', 'no_new_file', 'error'];

export function isActive(job: Job | null): boolean {
    return job !== null && ACTIVE.includes(job.status);
}

/** The snippet that names a count. A dry run has not created or updated anything. */
export function countName(job: Job, count: string): string {
    const planned: Partial<Record<string, string>> = {
        created: 'toCreate',
        updated: 'toUpdate',
        deactivated: 'toDeactivate',
        reactivated: 'toReactivate',
        deleted: 'toDelete',
    };

    const undone: Partial<Record<string, string>> = { updated: 'takenBack', skipped: 'left' };

    return (job.dryRun ? planned : job.undoes ? undone : {})[count] ?? count;
}
