import { useEffect, useEffectEvent } from "react";
import { toast } from "sonner";
import { z } from "zod";
import { updateCase } from "@/lib/api/cases/cases";
import { useStored } from "@/lib/client/use-stored";
import { keyOf, type RecordKey } from "@/lib/model/lists/list";
import { messageOf } from "@/lib/model/problem";
import { useCaseWrite } from "./use-case";

const storedDraft = z
  .object({ text: z.string(), failure: z.string().optional() })
  .catch({ text: "" });

interface CaseComment extends z.infer<typeof storedDraft> {
  edit: (text: string) => void;
  send: () => Promise<void>;
  isBusy: boolean;
}

/**
 * This person's unsent comment on one case. Only a send that succeeds clears it. If the case was
 * opened under a `formerId`, the draft follows it through the merge.
 */
export function useCaseComment({ account, id }: RecordKey, formerId: string = id): CaseComment {
  const params = { account, id };
  const [draft, save] = useStored(`case-draft:${keyOf(params)}`, storedDraft);
  const update = useCaseWrite(updateCase, params, "comment");
  const { text } = draft;

  const [former, saveFormer] = useStored(
    `case-draft:${keyOf({ account, id: formerId })}`,
    storedDraft,
  );
  const carryOver = useEffectEvent(() => {
    if (formerId === id || former.text === "") return;
    save({ text: `${text}\n\n${former.text}`.trimStart() });
    saveFormer(null);
  });
  useEffect(() => carryOver(), [id]);

  async function send(): Promise<void> {
    if (text.trim() === "") return;
    try {
      if (!(await update.send({ params, body: { comment: text } }))) return;
      save(null);
      toast(`Comment added to case ${id}`);
    } catch (error) {
      save({ text, failure: messageOf(error) });
      toast.error(`A comment on case ${id} could not be sent`, {
        description: "It is kept as a draft.",
      });
    }
  }

  return {
    ...draft,
    edit: (typed) => save(typed === "" ? null : { text: typed }),
    send,
    isBusy: update.isBusy,
  };
}
