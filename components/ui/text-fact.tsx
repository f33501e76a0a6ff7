import type { ReactNode } from "react";
import { CopyButton } from "./copy-button";
import { Fact } from "./facts";
import { LongText } from "./long-text";

interface Props {
  label: string;
  children: string | null;
}

export function TextFact({ label, children }: Props): ReactNode {
  return (
    <Fact label={label}>
      <LongText>{children ?? ""}</LongText>
    </Fact>
  );
}

/** An address or a number that people take elsewhere. */
export function CodeFact({ label, children }: Props): ReactNode {
  return (
    <Fact label={label}>
      <span className="min-w-0 font-mono text-small/5">
        <LongText>{children ?? ""}</LongText>
      </span>
      {children && <CopyButton label={label} text={children} />}
    </Fact>
  );
}

/** A fact that only some records have, and is left out of the others. */
export function GivenFact({
  label,
  children,
}: {
  label: string;
  children: string | boolean | null;
}): ReactNode {
  if (children === null) return null;
  const text = typeof children === "string" ? children : children ? "Yes" : "No";
  return <TextFact label={label}>{text}</TextFact>;
}
