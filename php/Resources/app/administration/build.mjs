// Bundles the module into ../../public, where both 6.6 and 6.7 find it. With --check, only compares.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createHash } from 'node:crypto';
import { dirname, join } from 'node:path';
import { build } from 'esbuild';

const NAME = 'fujin-shuttle';

const target = join(import.meta.dirname, '../../public/administration');

const { outputFiles } = await build({
    absWorkingDir: import.meta.dirname,
    entryPoints: ['src/main.ts'],
    bundle: true,
    minify: true,
    target: 'es2022',
    loader: { '.twig': 'text' },
    outdir: target,
    write: false,
});

/** @type {Record<string, string>} */
const files = {};
/** @type {Record<string, string[]>} */
const entryPoint = {};
for (const kind of ['js', 'css']) {
    // 6.6 loads these two paths.
    const path = `${kind}/${NAME}.${kind}`;
    files[path] = outputFiles.find((file) => file.path.endsWith(`.${kind}`))?.text ?? '';
    // 6.7 loads what the manifest names, and adds nothing to the URL that would outdate a browser's copy.
    const hash = createHash('sha256').update(files[path]).digest('hex').slice(0, 8);
    entryPoint[kind] = [`/bundles/fujinshuttle/administration/${path}?${hash}`];
}
files['.vite/entrypoints.json'] = `${JSON.stringify({ entryPoints: { [NAME]: entryPoint } }, null, 4)}\n`;

for (const [name, text] of Object.entries(files)) {
    const path = join(target, name);
    if (!process.argv.includes('--check')) {
        mkdirSync(dirname(path), { recursive: true });
        writeFileSync(path, text);
    } else if (readFileSync(path, 'utf8') !== text) {
        console.error(`${path} is older than its source; run: bin/admin build`);
        process.exitCode = 1;
    }
}
