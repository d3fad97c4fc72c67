// Prints the license and credits that each pack states. usage: node print-credits.js PACK...
import { Pack } from './src/index.js';

for (const path of process.argv.slice(2)) {
  using pack = await Pack.load(path);
  const heading = `${pack.language}.pack`;
  console.log(`\n\n${heading}\n${'='.repeat(heading.length)}\n\n${pack.credits}`);
}
