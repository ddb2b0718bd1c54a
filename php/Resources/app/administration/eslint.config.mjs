import js from '@eslint/js';
import stylistic from '@stylistic/eslint-plugin';
import { defineConfig } from 'eslint/config';
import vue from 'eslint-plugin-vue';
import typescript from 'typescript-eslint';

/** Presents a Twig template as a Vue component, line for line. */
const twig = {
    preprocess: (text) => [`<template>${text.replace(/\{%.*?%\}/g, '')}</template>`],
    postprocess: (messages) => messages.flat(),
};

export default defineConfig(
    {
        files: ['{src,test}/**/*.ts', 'build.mjs'],
        extends: [
            js.configs.recommended,
            typescript.configs.recommendedTypeChecked,
            stylistic.configs.customize({ indent: 4, semi: true, arrowParens: true, braceStyle: '1tbs' }),
        ],
        languageOptions: { parserOptions: { projectService: true } },
        rules: {
            // tsc knows the globals.
            'no-undef': 'off',
            '@stylistic/max-len': ['error', 130],
            // Vue binds a component's methods.
            '@typescript-eslint/unbound-method': 'off',
        },
    },
    {
        files: ['src/**/*.html.twig'],
        processor: twig,
        plugins: { vue },
        languageOptions: vue.configs['flat/base'].find(({ files }) => files).languageOptions,
        rules: {
            'vue/no-bare-strings-in-template': ['error', { allowlist: ['–', '·', 'bin/console messenger:consume async low_priority'] }],
            'vue/no-parsing-error': 'error',
            'vue/no-v-html': 'error',
            'vue/valid-v-if': 'error',
            'vue/valid-v-else': 'error',
            'vue/valid-v-else-if': 'error',
        },
    },
);
