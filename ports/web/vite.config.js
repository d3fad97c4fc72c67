export default {
  root: `${import.meta.dirname}/page`,
  base: './', // so that the site works under any path
  appType: 'mpa',
  // The page's Content-Security-Policy allows nothing inline.
  build: { outDir: '../../../build/site', emptyOutDir: true, assetsInlineLimit: 0, license: { fileName: 'licenses.md' } },
  preview: { host: '127.0.0.1' },
};
