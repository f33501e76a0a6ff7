import type { Reason } from "./reason";

const phrases: Record<Reason["kind"], string> = {
  device: "Same device",
  hash: "Same file hash",
  address: "Same outside address",
  domain: "Same domain",
  user: "Same user",
  file: "Same file name",
  person: "Added by",
};

/** Such as "Same device FIN-LT-014". */
export function reasonText({ kind, value, byText }: Reason): string {
  const text = `${phrases[kind]} ${value}`;
  // A file name is always text, so saying so would add nothing.
  return byText && kind !== "file" ? `${text}, named in text` : text;
}
