import { useState, type ReactNode } from "react";
import { Untrusted } from "./untrusted";

const opening = /^(?:[^\n]{0,200}\n?){0,8}/u;

interface Props {
  children: string;
  /** A line then ends after a comma, and not at a hyphen within a name. */
  isList?: boolean;
  /** A line then ends between terms, and never parts a term from its minus. */
  isSearch?: boolean;
}

function Parts({ text, after }: { text: string; after: RegExp }): ReactNode {
  return text.split(after).map((part, index) => (
    <span key={index} className="inline-block">
      <Untrusted>{part}</Untrusted>
    </span>
  ));
}

/** Untrusted text of any length: past a few lines, the rest is one click away. */
export function LongText({ children, isList, isSearch }: Props): ReactNode {
  const [isWhole, setWhole] = useState(false);
  const start = opening.exec(children)?.[0].slice(0, 600) ?? "";
  const isLong = start.length < children.length;
  const text = isLong && !isWhole ? `${start.trimEnd()}…` : children;
  return (
    <span className="wrap-anywhere whitespace-pre-wrap">
      {isList || isSearch ? (
        <Parts text={text} after={isList ? /(?<=, )/ : /(?<= )(?! )/} />
      ) : (
        <Untrusted>{text}</Untrusted>
      )}
      {isLong && (
        <button
          type="button"
          className="ml-1.5 font-sans text-accent hover:underline"
          onClick={() => setWhole(!isWhole)}
        >
          {isWhole ? "Show less" : "Show all"}
        </button>
      )}
    </span>
  );
}
