import assert from 'node:assert/strict';
import type { Admin } from '../admin';

async function seeGroup(admin: Admin, section: string, ...cells: string[]): Promise<void> {
    const group = admin.page.locator(`.fujin-changes--${section} tbody`).filter({ hasText: cells[0] });
    const shown = await group.locator('tr').first().locator('th, td').allInnerTexts();
    assert.deepEqual(shown.map((text) => text.trim()), cells);
}

export async function previewAndOverride(admin: Admin): Promise<void> {
    await admin.addProfile('Sale');
    await admin.pickFile('Upload file', 'feed.csv');
    await admin.see('A run starts at once');
    await admin.press('Run');
    await admin.see('A limit has stopped the run');
    await admin.see('The price of 30 of 100 existing products would fall or rise sharply.');
    await admin.screenshot('limit');

    await admin.press('Preview');
    await admin.see('A limit would stop this import');
    await admin.see('Download full list');
    const first = await admin.page.locator('.fujin-changes--outliers td').nth(1).innerText();
    assert.match(first, /bulk1 row 2$/);
    await seeGroup(admin, 'outliers', 'Price falls sharply (price)', '30', first, '10', '4');
    await seeGroup(admin, 'create', 'Tag', '1', `Sale ${admin.setting.mark}`);
    await seeGroup(admin, 'update', 'Product: stock', '1', first, '1', '77');
    await admin.see('<b id=markup>bold</b>', '.fujin-changes');
    assert.equal(await admin.page.locator('#markup').count(), 0);
    assert.equal(await admin.button('Import now').count(), 0);
    await admin.page.setViewportSize({ width: 1440, height: 1700 });
    await admin.screenshot('changes');
    assert.equal(await admin.download('changes.csv', () => admin.press('Download full list')), 'feed-changes.csv');

    await admin.press('Import anyway');
    await admin.screenshot('override');
    await admin.press('Cancel');
    await admin.press('Import anyway');
    await admin.page.click('.sw-confirm-modal__button-confirm');
    await admin.page.locator('.fujin-changes').waitFor({ state: 'detached' });
    await admin.seeStatus('Finished');
    await admin.seeCounts({ updated: '30' });
}

export async function previewInGerman(admin: Admin): Promise<void> {
    await admin.openModule();
    await admin.row(admin.setting.mark).getByRole('link').first().click();
    await admin.see('Alle Spalten wurden erkannt');
    await admin.press('Vorschau');
    await admin.see('Eine Grenze würde diesen Import stoppen');
    await admin.see('1 von 1 bestehenden Produkten würden deaktiviert. Die Grenze ist 20 %.');
    await admin.see('Wird deaktiviert (active)', '.fujin-changes');
    await admin.button('Vollständige Liste herunterladen').waitFor();
    await admin.screenshot('german-preview');
}
