import fc from "fast-check";
import { remark } from "remark";
import remarkGfm from "remark-gfm";
import { expect, test } from "vitest";
import { toMarkdown } from "./markdown";
import type { Report } from "./report";

interface Node {
  type: string;
  value?: string;
  url?: string;
  checked?: boolean | null;
  children?: Node[];
}

/** As a parser that has GitHub's extensions reads it. */
function nodesOf(markdown: string) {
  const all = (node: Node): Node[] => [node, ...(node.children ?? []).flatMap(all)];
  return all(remark().use(remarkGfm).parse(markdown));
}

const link = "https://parapet.corp.example/incidents/a/b";

const reportOf = ([title, label, prose, more, code, paragraph]: string[]): Report => ({
  title: `Incident report: ${title}`,
  lines: [
    {
      label: `${label}x`,
      spans: [`${prose}`, " · ", { code: `${code}x` }, " · ", { link, text: link }],
    },
    { spans: [`${prose}`, `${more}x`], more: [{ spans: [`${more}x`] }] },
  ],
  sections: [{ title: "Summary", paragraph: `${paragraph}x`, lines: [] }],
});

const pieces = [
  ...[
    "[",
    "]",
    "(",
    ")",
    "![",
    "](",
    "[x]",
    "[ ] ",
    "[^1]",
    "[[",
    "]]",
    "]: ",
    "[.]",
    "[at]",
    "[:]",
  ],
  ...[
    "<",
    ">",
    "<img src=x>",
    "<!--",
    "&lt;",
    "&#60;",
    "＜",
    "［",
    "｀",
    "＊",
    "{{",
    "}}",
    "$",
    "$$",
  ],
  ...[
    "`",
    "``",
    "```",
    "~~",
    "~~~",
    "*",
    "**",
    "_",
    "__",
    "\\",
    "|",
    "|-|",
    "#",
    "# ",
    "@",
    ":",
    ".",
  ],
  ...[
    "\n",
    "\n\n",
    "\r",
    "\t",
    " ",
    "    ",
    "\u2028",
    "\u202e",
    "\0",
    "- ",
    "+ ",
    "1. ",
    "1) ",
    "---",
    "===",
  ],
  ...["https://", "www.", "evil.example", "mailto:", "a@b.example", "10.0.0.1", "a", "12:34:56 "],
];
const hostile = fc.oneof(
  { weight: 5, arbitrary: fc.string({ unit: fc.constantFrom(...pieces), maxLength: 8 }) },
  { weight: 1, arbitrary: fc.string({ unit: "binary" }) },
);

test("whatever the upstream writes, the document has the same structure and only Parapet's link", () => {
  const structureOf = (nodes: Node[]) =>
    nodes
      .filter(({ type }) => type !== "text")
      .map(({ type, url, checked }) => [type, url, checked]);
  const plain = structureOf(nodesOf(toMarkdown(reportOf(Array(6).fill("a")))));
  expect(plain.map(([type]) => type).join(" ")).toBe(
    "root heading list listItem paragraph strong inlineCode link listItem paragraph list listItem paragraph heading paragraph",
  );

  const texts = fc.array(hostile, { minLength: 6, maxLength: 6 });
  const staysText = fc.property(texts, (written) => {
    const nodes = nodesOf(toMarkdown(reportOf(written)));
    expect(structureOf(nodes)).toEqual(plain);
    // Chat programs link what merely looks like an address, whatever the Markdown says.
    const prose = nodes.filter(({ type, value }) => type === "text" && value !== link);
    for (const { value } of prose) expect(value).not.toMatch(/:\/\/|\w\.\w|@|[\u202e\0]/);
  });
  fc.assert(staysText, { seed: 10, numRuns: 500 });
});

test("a value is kept to the letter, prose is defanged, and a time stays readable", () => {
  const spans = [
    "25 Dec 2026, 09:41:07 UTC: see https://evil.example/a_b ",
    { code: "`C:\\a|b`\n\u202eexe" },
    " ",
    { link: "https://parapet.corp.example/events?q=(a)", text: "2 events" },
  ];
  expect(toMarkdown({ title: "<b>", lines: [{ label: "Seen", spans }], sections: [] })).toBe(
    "# ‹b›\n\n- **Seen:** 25 Dec 2026, 09:41:07 UTC: see https[:]//evil[.]example/a\\_b " +
      "`` `C:\\a|b` [U+202E]exe `` [2 events](https://parapet.corp.example/events?q=%28a%29)\n",
  );
});
