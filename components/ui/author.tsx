import type { ReactNode } from "react";
import { rulePath } from "@/lib/model/record-paths";
import { authorInWords, BY_RULE, type RuleRef } from "@/lib/model/rules/rule-ref";
import { capitalised } from "@/lib/model/text/words";
import { TextLink } from "./text-link";
import { Untrusted } from "./untrusted";

/** Who did something, as the subject of a sentence or the whole of a cell. */
export function authorLabel(by: string, rule?: RuleRef | null): string {
  return by === BY_RULE ? capitalised(authorInWords(by, rule)) : by;
}

interface Props {
  by: string;
  rule?: RuleRef | null;
  /** It follows other words, such as "Requested by". */
  inSentence?: boolean;
}

/** A person, or a rule. A rule is linked for those who are told its name. */
export function Author({ by, rule, inSentence }: Props): ReactNode {
  const words = <Untrusted>{(inSentence ? authorInWords : authorLabel)(by, rule)}</Untrusted>;
  return by === BY_RULE && rule?.name ? (
    <TextLink href={rulePath(rule.id)}>{words}</TextLink>
  ) : (
    words
  );
}
