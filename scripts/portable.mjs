// Lets Next's output run from whichever folder npm installs it in.
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { root } from "./run.mjs";

const output = join(root, ".next");

function rewrite(file, change) {
  const text = readFileSync(file, "utf8");
  const changed = change(text);
  if (changed !== text) writeFileSync(file, changed);
}

/** Turbopack imports an external package as `name-<16 hex>`, through a link that npm never packs. */
function restorePackageNames() {
  const links = join(output, "node_modules");
  const aliases = existsSync(links) ? readdirSync(links) : [];
  const restore = (text, alias) => text.replaceAll(alias, alias.replace(/-[\da-f]{16}$/, ""));
  for (const name of readdirSync(join(output, "server"), { recursive: true })) {
    if (name.endsWith(".js"))
      rewrite(join(output, "server", name), (text) => aliases.reduce(restore, text));
  }
  rmSync(links, { recursive: true, force: true });
}

function forgetBuildFolder() {
  const asInJson = JSON.stringify(resolve(root)).slice(0, -1);
  for (const name of ["required-server-files.json", "required-server-files.js"]) {
    rewrite(join(output, name), (text) => text.replaceAll(asInJson, '".'));
  }
}

export function makePortable() {
  restorePackageNames();
  forgetBuildFolder();
}
