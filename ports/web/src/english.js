// A separate module, so that a bundler copies the pack only if it is imported.

/** The URL of the English pack, for `Pack.load`. */
export const english = new URL('../dist/en.pack', import.meta.url);
