import type { ReactNode } from "react";
import { Fact } from "./facts";
import { Findable } from "./findable";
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

/** A hash, an address or a path, which people take elsewhere or search for. */
export function CodeFact({ label, copyOnly, children }: Props & { copyOnly?: boolean }): ReactNode {
  return (
    <Fact label={label}>
      <Findable mono label={label} value={children} copyOnly={copyOnly} />
    </Fact>
  );
}

/** A user's or a host's name. It is left out of a record that has none. */
export function NameFact({ label, children }: Props): ReactNode {
  if (children === null) return null;
  return (
    <Fact label={label}>
      <Findable label={label} value={children} />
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
