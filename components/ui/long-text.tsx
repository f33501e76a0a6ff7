import { useState, type ReactNode } from "react";
import { Untrusted } from "./untrusted";

const opening = /^(?:[^\n]{0,200}\n?){0,8}/u;

/** Untrusted text of any length: past a few lines, the rest is one click away. */
export function LongText({ children }: { children: string }): ReactNode {
  const [isWhole, setWhole] = useState(false);
  const start = opening.exec(children)?.[0].slice(0, 600) ?? "";
  const isLong = start.length < children.length;
  return (
    <span className="wrap-anywhere whitespace-pre-wrap">
      <Untrusted>{isLong && !isWhole ? `${start.trimEnd()}…` : children}</Untrusted>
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
