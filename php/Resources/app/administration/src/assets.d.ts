declare module '*.html.twig' {
    const template: string;
    export default template;
}

declare module '*.css';
