import type { Admin } from '../admin';

export async function undo(admin: Admin): Promise<void> {
    await admin.addProfile('Supplier');
    await admin.pickFile('Upload file', 'feed.csv');
    await admin.see('Rows in the file: 2.');
    await admin.press('Run');
    await admin.seeCounts({ created: '1', updated: '1' });
    await admin.press('Undo');
    await admin.see('The import created 1 and updated 1 rows.');
    await admin.screenshot('undo-question');
    await admin.press('Confirm');
    await admin.see('This run takes back an import.');
    await admin.seeStatus('Finished');
    await admin.seeCounts({ updated: '2', skipped: '0' });
    await admin.screenshot('undone');
    await admin.press('Open the import');
    await admin.see('An undo of this import has been started.');
    await admin.button('Undo').waitFor({ state: 'detached' });
}
