// Bundles the editor, its manual and its libraries' licences as one script, where Trunk stages the site.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { marked } from "marked";

const here = import.meta.dirname;
const read = (/** @type {string[]} */ ...path) => readFileSync(join(here, ...path), "utf8");

// The other documents are not in the page, so links to them become their words.
marked.use({
  renderer: {
    link({ tokens }) {
      return this.parser.parseInline(tokens);
    },
  },
});

const { outputFiles, metafile } = await build({
  absWorkingDir: here,
  entryPoints: ["editor.js"],
  bundle: true,
  minify: true,
  target: "es2020",
  metafile: true,
  write: false,
  define: { MANUAL_HTML: JSON.stringify(await marked.parse(read("../../docs/language.md"))) },
});

const libraries = Object.keys(metafile.inputs).flatMap((path) => /^\.\.\/node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
const licences = new Set(libraries.map((library) => read(library, "LICENSE")));
const notice = `/*! This file holds CodeMirror, under these licences.\n\n${[...licences].join("\n")}*/\n`;
writeFileSync(join(process.env.TRUNK_STAGING_DIR ?? "dist", "editor.js"), notice + outputFiles[0].text);
