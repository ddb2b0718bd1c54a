import assert from 'node:assert/strict';
import type { Admin } from '../admin';

/** Makes a role that may view and run, but not edit. */
export async function grantRunning(admin: Admin): Promise<void> {
    const { page, setting } = admin;
    await page.goto(`${setting.url}/admin#/sw/users/permissions/role.detail`);
    await page.locator('.sw-users-permissions-role-view-general input[type=text]').first().fill(`Runner ${setting.mark}`);
    const entry = page.locator('.sw-users-permissions-permissions-grid__entry_fujin_shuttle');
    await entry.getByText('Fujin Shuttle').waitFor();
    await entry.locator('.sw-users-permissions-permissions-grid__role_editor input').waitFor({ state: 'attached' });
    await entry.locator('.sw-users-permissions-permissions-grid__role_viewer input').check();
    await admin.screenshot('role');
    await page.getByText('Run and stop imports and exports').click();
    await admin.press('Save');
    await page.fill('.sw-modal input[type=password]', setting.password);
    await page.keyboard.press('Tab');
    await Promise.all([page.waitForResponse(/\/api\/(acl-role|_action\/sync)/), admin.press('Confirm')]);
}

export async function runInGerman(admin: Admin): Promise<void> {
    await admin.openModule();
    await admin.see('Noch nie gestartet');
    const refused: string[] = [];
    admin.page.on('response', (response) => response.status() === 403 && refused.push(response.url()));
    assert(await admin.button('Profil anlegen').isDisabled());
    await admin.row(admin.setting.mark).getByRole('link').click();
    await admin.see('Alle Spalten wurden erkannt');
    assert(await admin.button('Speichern').isDisabled());
    assert.equal(await admin.page.locator('.fujin-drop-zone').count(), 0);
    await admin.screenshot('german-profile');
    await admin.press('Starten');
    await admin.seeStatus('Abgeschlossen');
    await admin.screenshot('german-run');
    assert.deepEqual(refused, []);
}
