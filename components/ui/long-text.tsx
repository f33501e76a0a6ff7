import { useState, type ReactNode } from "react";
import { Untrusted } from "./untrusted";

const opening = /^(?:[^\n]{0,200}\n?){0,8}/u;

interface Props {
  children: string;
  /** A line then ends after a comma, and not at a hyphen within a name. */
  isList?: boolean;
}

function Names({ children }: { children: string }): ReactNode {
  return children.split(/(?<=, )/).map((name, index) => (
    <span key={index} className="inline-block">
      <Untrusted>{name}</Untrusted>
    </span>
  ));
}

/** Untrusted text of any length: past a few lines, the rest is one click away. */
export function LongText({ children, isList = false }: Props): ReactNode {
  const [isWhole, setWhole] = useState(false);
  const start = opening.exec(children)?.[0].slice(0, 600) ?? "";
  const isLong = start.length < children.length;
  const Text = isList ? Names : Untrusted;
  return (
    <span className="wrap-anywhere whitespace-pre-wrap">
      <Text>{isLong && !isWhole ? `${start.trimEnd()}…` : children}</Text>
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
