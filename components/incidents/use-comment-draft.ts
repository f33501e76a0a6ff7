import { toast } from "sonner";
import { z } from "zod";
import { addComment, updateIncident } from "@/lib/api/incidents";
import { useStored } from "@/lib/client/use-stored";
import { keyOf } from "@/lib/model/held-list";
import { incidentStatus } from "@/lib/model/incident";
import type { RecordKey } from "@/lib/model/list";
import { messageOf } from "@/lib/model/problem";
import { useIncidentWrite } from "./use-incident-write";

const storedDraft = z
  .object({
    text: z.string(),
    /** To be set together with the comment. */
    status: incidentStatus.optional(),
    /** Kept with the text, because a send can fail after the person has moved on. */
    failure: z.string().optional(),
  })
  .catch({ text: "" });
type Draft = z.infer<typeof storedDraft>;

interface CommentDraft extends Draft {
  edit: (change: Partial<Draft>) => void;
  send: () => Promise<void>;
  isBusy: boolean;
}

/** This person's unsent comment on one incident. Only a send that succeeds clears it. */
export function useCommentDraft({ account, id }: RecordKey): CommentDraft {
  const params = { account, id };
  const [draft, save] = useStored(`draft:${keyOf(params)}`, storedDraft);
  const comment = useIncidentWrite(addComment, params, "comment");
  const update = useIncidentWrite(updateIncident, params, "comment");
  const { text, status } = draft;

  async function send(): Promise<void> {
    if (text.trim() === "") return;
    try {
      const answer = await (status
        ? update.send({ params, body: { status, comment: text } })
        : comment.send({ params, body: { text } }));
      if (answer) {
        save(null);
        toast("Comment added");
      }
    } catch (error) {
      save({ text, status, failure: messageOf(error) });
      toast.error("A comment could not be sent", { description: "It is kept as a draft." });
    }
  }

  return {
    ...draft,
    edit: (change) => save(change.text === "" ? null : { text, status, ...change }),
    send,
    isBusy: comment.isBusy,
  };
}
