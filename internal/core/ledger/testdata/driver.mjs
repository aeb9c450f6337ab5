// Runs verify.mjs once for each command line in a JSON file, and prints the verdicts as JSON.

import { readFileSync } from "node:fs";

const verdicts = [];
for (const args of JSON.parse(readFileSync(process.argv[2], "utf8"))) {
  let stdout = "";
  console.log = (text) => (stdout += `${text}\n`);
  process.argv.splice(2, Infinity, ...args);
  await import(`../../../../verifiers/verify.mjs?${verdicts.length}`); // a new URL runs the module again
  verdicts.push({ Stdout: stdout, Exit: process.exitCode ?? 0 });
  process.exitCode = 0;
}
process.stdout.write(JSON.stringify(verdicts));
