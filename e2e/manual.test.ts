import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";

const pagesIn = (folder: string) =>
  readdirSync(folder)
    .filter((name) => name.endsWith(".md"))
    .map((name) => join(folder, name));

const pages = pagesIn("docs");

const proseOf = (file: string) => readFileSync(file, "utf8").replace(/^ *```[^]*?```$/gm, "");

/** As GitHub makes them from headings. */
const anchorsOf = (file: string) =>
  Array.from(proseOf(file).matchAll(/^#+ (.+)$/gm), ([, heading = ""]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );

function linksOf(page: string) {
  const links = proseOf(page)
    .replace(/`[^`\n]*`/g, "")
    .matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g);
  return Array.from(links, ([, path, anchor]) => ({
    page,
    file: path ? join(dirname(page), path) : page,
    anchor,
  }));
}

test("every link in the manual leads to a file, and to a heading in it", () => {
  const links = [...pagesIn("."), ...pages, ...pagesIn("simulator")].flatMap(linksOf);
  const broken = links.filter(
    ({ file, anchor }) => !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor)),
  );

  expect(links.filter(({ anchor }) => anchor).length).toBeGreaterThan(50);
  expect(broken).toEqual([]);
});

test("the README leads to every page", () => {
  const linked = linksOf("README.md").map(({ file }) => file);

  expect(pages.filter((page) => !linked.includes(page))).toEqual([]);
});

test("every picture is on a page", () => {
  const shown = ["README.md", ...pages].flatMap(linksOf).map(({ file }) => file);
  const pictures = readdirSync("docs/images").map((name) => `docs/images/${name}`);

  expect(pictures.filter((picture) => !shown.includes(picture))).toEqual([]);
});
