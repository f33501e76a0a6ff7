// An ESLint rule. Unlike that of eslint-plugin-import, it counts imports of types too.
import { readFileSync, statSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import ts from "typescript";
import { root } from "./run.mjs";

/** Each file's imports, read once. Linting a file renews its entry, which an editor relies on. */
const graph = new Map();

/** Undefined for a package, and for whatever else is not one of our source files. */
function resolve(specifier, importer) {
  const isRelative = specifier.startsWith(".");
  if (!isRelative && !specifier.startsWith("@/")) return undefined;
  const path = isRelative ? join(dirname(importer), specifier) : join(root, specifier.slice(2));
  return [`${path}.ts`, `${path}.tsx`].find((file) => statSync(file, { throwIfNoEntry: false }));
}

function importsIn(file, text) {
  return ts.preProcessFile(text).importedFiles.flatMap(({ fileName, pos }) => {
    const target = resolve(fileName, file);
    return target ? { target, pos } : [];
  });
}

function importsOf(file) {
  if (!graph.has(file)) {
    // In an editor, a file that was read earlier may import one that has since been deleted.
    const exists = statSync(file, { throwIfNoEntry: false });
    graph.set(file, exists ? importsIn(file, readFileSync(file, "utf8")) : []);
  }
  return graph.get(file);
}

/** The shortest chain of imports from one file to another, if there is one. */
function chain(from, to) {
  // Iterating a map also visits the entries that are added meanwhile.
  const chains = new Map([[from, [from]]]);
  for (const [file, files] of chains) {
    if (file === to) return files;
    for (const { target } of importsOf(file)) {
      if (!chains.has(target)) chains.set(target, [...files, target]);
    }
  }
  return undefined;
}

export const noImportCycle = {
  meta: { type: "problem", messages: { cycle: "This import leads back here: {{files}}" } },
  create: ({ filename, sourceCode, report }) => ({
    Program() {
      graph.set(filename, importsIn(filename, sourceCode.text));
      for (const { target, pos } of importsOf(filename)) {
        const files = chain(target, filename)
          ?.map((file) => relative(root, file))
          .join(" → ");
        if (files)
          report({ loc: sourceCode.getLocFromIndex(pos), messageId: "cycle", data: { files } });
      }
    },
  }),
};
