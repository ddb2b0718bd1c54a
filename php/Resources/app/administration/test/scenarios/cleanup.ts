import type { Admin } from '../admin';

export async function cleanUp(admin: Admin): Promise<void> {
    const fill = async (option: string, value: string) => {
        await admin.page.fill(`.fujin-option--${option} input`, value);
        await admin.page.keyboard.press('Tab');
    };
    await admin.addProfile('Whole range');
    await admin.pickFile('Upload file', 'short.csv');
    await admin.see('A run starts at once');
    await fill('feed', admin.setting.mark);
    await admin.choose('.fujin-option--cleanup', 'Deactivate, and delete later');
    await fill('deleteAfter', '0');
    await admin.page.locator('.fujin-option--maxMissing').scrollIntoViewIfNeeded();
    await admin.screenshot('cleanup-options');

    await admin.press('Preview');
    await admin.see('1 of the 3 products of this feed are missing and would be deactivated. The limit is 20%.');
    await admin.see('Is deleted, which cannot be undone', '.fujin-changes');
    await admin.see('Is missing, and deactivated', '.fujin-changes');
    await admin.see('Products to delete');
    await admin.screenshot('cleanup-preview');

    await admin.press('Import anyway');
    await admin.page.click('.sw-confirm-modal__button-confirm');
    await admin.page.locator('.fujin-changes').waitFor({ state: 'detached' });
    await admin.seeStatus('Finished');
    await admin.seeCounts({ noChange: '2', deactivated: '1', reactivated: '0', deleted: '1' });
    await admin.see('the products that it deleted do not come back');
    await admin.screenshot('cleanup-counts');
    await admin.press('Undo');
    await admin.see('It also takes back the cleanup: 1 products deactivated, 0 active again.');
}
