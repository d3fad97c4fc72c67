// usage: node simplify-declarations.js FILE.d.ts...
// Rewrites two forms that tsc derives from JSDoc, and that TypeDoc cannot display, and names each
// module as a program imports it.
import { readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';

for (const path of process.argv.slice(2)) {
  // An alias loses the summary of its type, and a re-export keeps it.
  let text = readFileSync(path, 'utf8').replace(/^export type (\w+) = import\((".*")\)\.\1;/gm, 'export type { $1 } from $2;');
  // The element type of a private array becomes the union of its elements.
  for (const [, name, elements] of text.matchAll(/^declare const (\w+): readonly \[(.*)\];/gm)) {
    text = text.replace(new RegExp(`\\(?typeof ${name}\\)?\\[number\\]`, 'g'), elements.replaceAll(',', ' |'));
  }
  const moduleName = `ninekey/${basename(path, '.d.ts')}`.replace('/index', '');
  writeFileSync(path, `/** @module ${moduleName} */\n\n${text}`);
}
