// Bundles the query page's editor, with its licences, from the versions in package-lock.json.
// With --check it writes nothing, and fails if the shipped files differ.

import { readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const FOLDER = "citegraph/server/page/vendor";

const { outputFiles, metafile } = await build({
  stdin: { contents: readFileSync(`${FOLDER}/codemirror.d.ts`, "utf8"), resolveDir: "." },
  banner: { js: "// CodeMirror. See LICENSE.txt. `npm run bundle-editor` writes this file." },
  bundle: true,
  format: "esm",
  metafile: true,
  minify: true,
  preserveSymlinks: true,
  target: "es2022",
  write: false,
});

/** @param {string} folder */
function licenceOf(folder) {
  const { name, version } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  return `${name} ${version}\n\n${readFileSync(`${folder}/LICENSE`, "utf8").trim()}\n`;
}

const packages = Object.keys(metafile.inputs).flatMap(
  (path) => /.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? [],
);
const files = {
  [`${FOLDER}/codemirror.js`]: outputFiles[0].text,
  [`${FOLDER}/LICENSE.txt`]: [...new Set(packages)].sort().map(licenceOf).join("\n-----\n\n"),
};

for (const [path, text] of Object.entries(files)) {
  if (!process.argv.includes("--check")) {
    writeFileSync(path, text);
  } else if (readFileSync(path, "utf8") !== text) {
    console.error(`${path} is not what the locked packages give. Run \`npm run bundle-editor\`.`);
    process.exitCode = 1;
  }
}
