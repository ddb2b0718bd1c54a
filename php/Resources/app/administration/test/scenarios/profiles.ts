import type { Admin } from '../admin';

export async function moveProfile(admin: Admin): Promise<void> {
    const { mark } = admin.setting;
    await admin.addProfile('Stock');
    await admin.choose('.fujin-profile-type', 'Stock');
    await admin.download('template.csv', () => admin.press('Download template'));
    await admin.download('example.csv', () => admin.press('Download example'));
    await admin.press('Choose file on the server');
    await admin.row(`${mark}.csv`).waitFor();
    await admin.screenshot('server-files');
    await admin.row(`${mark}.csv`).getByRole('button', { name: 'Use' }).click();
    await admin.see('All columns are recognised (2).');

    await admin.choose('.fujin-option--stock', 'Subtract open orders');
    await admin.page.click('.smart-bar__back-btn');
    await admin.see('The profile has unsaved changes.');
    await admin.press('Cancel');
    await admin.press('Save');
    await admin.see('The profile has been saved.');
    await admin.page.fill('input[name=fujin-profile-name]', 'Never saved');
    await admin.page.keyboard.press('Tab');
    await admin.page.click('.smart-bar__back-btn');
    await admin.page.click('.sw-confirm-modal__button-confirm');

    await admin.download('profile.json', () => admin.pressInMenu(mark, 'Download profile'));
    await admin.pickFile('Import profile (JSON)', 'profile.json');
    await admin.see('Replace its settings?');
    await admin.press('Cancel');
    await admin.pressInMenu(mark, 'Delete');
    await admin.page.click('.sw-confirm-modal__button-confirm');
    await admin.row(mark).waitFor({ state: 'detached' });

    await admin.pickFile('Import profile (JSON)', 'template.csv');
    await admin.see('This file is not a profile in JSON.');
    await admin.pickFile('Import profile (JSON)', 'profile.json');
    await admin.row(mark).getByText(`${mark}.csv`).waitFor();
}

export async function keepServerFile(admin: Admin): Promise<void> {
    const { mark } = admin.setting;
    await admin.openModule();
    await admin.row(mark).getByRole('link', { name: `Nightly ${mark}` }).click();
    await admin.see(`Kitchen ${mark}`, '.fujin-option--parentCategory');

    await admin.pickFile('Upload file', 'empty.csv');
    await admin.see(`reads ${mark}.csv on the server`);
    await admin.screenshot('unlink');
    await admin.page.click('.sw-confirm-modal__button-confirm');
    await admin.see(/^\s*empty\.csv is empty/);

    await admin.pickFile('Upload file', 'other.csv');
    await admin.press('Cancel');
    await admin.press('Preview');
    await admin.see('the option “Decimal mark”', '.fujin-log');
    await admin.see('"a --type"', '.fujin-log');
}

export async function missExtension(admin: Admin): Promise<void> {
    await admin.openModule();
    await admin.see('The PHP extension is missing');
    await admin.screenshot('no-extension');
    await admin.addProfile('Later');
    await admin.see('The PHP extension is missing', '.fujin-profile-detail');
    await admin.press('Save');
    await admin.see('The profile has been saved.');
}
