import type { ReactNode } from "react";
import { CopyButton } from "./copy-button";
import { Fact } from "./facts";
import { LongText } from "./long-text";
import { Untrusted } from "./untrusted";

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
      <span className="font-mono text-small/5">
        <Untrusted>{children}</Untrusted>
      </span>
      {children && <CopyButton label={label} text={children} />}
    </Fact>
  );
}
