import { useState, type ComponentProps, type ReactNode } from "react";
import { toast } from "sonner";
import { FormDialog } from "@/components/settings/form-dialog";
import { SecretDialog } from "@/components/settings/secret-dialog";
import { Notice } from "@/components/ui/notice";
import { useMe } from "@/lib/client/me";
import { LINK_DAYS, type ChangeOutcome } from "@/lib/model/people-changes";
import { useTeamRefresh } from "./use-team-refresh";

interface Props extends Omit<ComponentProps<typeof FormDialog>, "onSubmit"> {
  /** Whether the two-person rule covers it. */
  isGuarded: boolean;
  /** Whom a link would be for. */
  email?: string;
  send: () => Promise<ChangeOutcome>;
}

/** Asks for a change to people or security, says if it will wait, and shows the link that it makes. */
export function ChangeDialog({ isGuarded, email, send, children, ...form }: Props): ReactNode {
  const waits = useMe().twoPersonRule && isGuarded;
  const refresh = useTeamRefresh();
  const [outcome, setOutcome] = useState<ChangeOutcome>();

  async function submit(): Promise<void> {
    const answer = await send();
    if (answer.link) {
      setOutcome(answer);
      void refresh();
      return;
    }
    await refresh();
    toast(answer.state === "waiting" ? "Waiting for a second admin" : `Done: ${form.title}`);
    form.onClose();
  }

  if (outcome?.link) {
    return (
      <SecretDialog
        title={`Link for ${email ?? "them"}`}
        label="Link"
        secret={outcome.link}
        onClose={form.onClose}
      >
        <p>
          Parapet sends no e-mail, so pass this on yourself. It works once, for {LINK_DAYS} days.
        </p>
        {outcome.state === "waiting" && (
          <Notice tone="warning">
            It works only after a second admin approves, and only with the code that they then get.
            Each of you passes on your own part, and never to the other.
          </Notice>
        )}
      </SecretDialog>
    );
  }
  return (
    <FormDialog {...form} deed={waits ? "Ask a second admin" : form.deed} onSubmit={submit}>
      {(faults) => (
        <>
          {children(faults)}
          {waits && (
            <Notice tone="warning">
              The two-person rule is on, so nothing changes until a second admin approves.
            </Notice>
          )}
        </>
      )}
    </FormDialog>
  );
}
