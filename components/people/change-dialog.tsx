import { useState, type ReactNode } from "react";
import type { DefaultValues, FieldValues } from "react-hook-form";
import { toast } from "sonner";
import { z } from "zod";
import { SecretDialog } from "@/components/settings/secret-dialog";
import { FormDialog } from "@/components/ui/form-dialog";
import { Notice } from "@/components/ui/notice";
import { useForm, type FormModel } from "@/components/ui/use-form";
import { useMe } from "@/lib/client/me";
import { LINK_DAYS, type ChangeOutcome } from "@/lib/model/people/people-changes";
import { usePeopleRefresh } from "./use-people-refresh";

/** For a change that has no fields. */
export const noFields = { schema: z.object({}), defaultValues: {} };

function mailFailure({ detail }: { detail: string }): string {
  return `The invitation was made, but its e-mail failed. ${detail}`;
}

interface Props<Values extends FieldValues, Body> {
  title: string;
  submitLabel: string;
  isDangerous?: boolean;
  schema: z.ZodType<Body>;
  defaultValues: Values & DefaultValues<Values>;
  /** Whether the two-person rule covers it. */
  isGuarded: (values: Values) => boolean;
  /** The address that a link would be for. */
  emailOf?: (values: Values) => string;
  send: (body: Body) => Promise<ChangeOutcome>;
  onClose: () => void;
  children: (form: FormModel<Values>) => ReactNode;
}

/** Asks for a change to people or security, says if it will wait, and shows the link that it makes. */
export function ChangeDialog<Values extends FieldValues, Body>(
  props: Props<Values, Body>,
): ReactNode {
  const { title, submitLabel, isDangerous, schema, defaultValues, onClose } = props;
  const refresh = usePeopleRefresh();
  const [outcome, setOutcome] = useState<ChangeOutcome>();
  const form = useForm<Values, Body>({
    schema,
    defaultValues,
    onSubmit: async (body) => {
      const response = await props.send(body);
      if (response.link) {
        setOutcome(response);
        void refresh();
        return;
      }
      await refresh();
      toast(response.state === "waiting" ? "Waiting for a second admin" : `Done: ${title}`);
      if (response.mail?.sent === false) toast.error(mailFailure(response.mail));
      onClose();
    },
  });
  const waits = useMe().twoPersonRule && props.isGuarded(form.values);

  if (outcome?.link) {
    return (
      <SecretDialog
        title={`Link for ${props.emailOf?.(form.values) ?? "them"}`}
        label="Link"
        secret={outcome.link}
        onClose={onClose}
      >
        <p>
          {outcome.mail?.sent ? "This link was sent to them by e-mail." : "Pass this on yourself."}{" "}
          It works once, for {LINK_DAYS} days.
        </p>
        {outcome.mail?.sent === false && <Notice tone="danger">{mailFailure(outcome.mail)}</Notice>}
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
    <FormDialog
      form={form}
      size="medium"
      title={title}
      submitLabel={waits ? "Ask a second admin" : submitLabel}
      isDangerous={isDangerous}
      onClose={onClose}
    >
      {props.children(form)}
      {waits && (
        <Notice tone="warning">
          The two-person rule is on, so nothing changes until a second admin approves.
        </Notice>
      )}
    </FormDialog>
  );
}
