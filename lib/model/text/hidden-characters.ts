/** Bidirectional controls and zero-width characters. Tabs and line breaks are allowed. */
const hidden = /((?![\t\n\r])[\p{Bidi_Control}\p{Control}\u200b\u2060\ufeff])/u;

export interface TextRun {
  text: string;
  /** True if `text` is the name of a hidden character, standing in for it. */
  revealed: boolean;
}

export function textRuns(text: string): TextRun[] {
  return text.split(hidden).map((run, index) => {
    if (index % 2 === 0) return { text: run, revealed: false };
    const code = run.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0");
    return { text: `[U+${code}]`, revealed: true };
  });
}

/** Names each hidden character, so that a program cannot pass for `invoice_exe.pdf`. */
export function reveal(text: string): string {
  return textRuns(text)
    .map((run) => run.text)
    .join("");
}
