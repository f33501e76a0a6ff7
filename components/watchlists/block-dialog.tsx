import { useQuery } from "@tanstack/react-query";
import { useId, useState, type ReactNode } from "react";
import { z } from "zod";
import { announceOperation } from "@/components/operations/announce";
import { ApprovalNotice } from "@/components/operations/approval-notice";
import { BLOCK_EFFECT, SpecFacts } from "@/components/operations/spec-summary";
import { useAccountChoice } from "@/components/operations/use-account-choice";
import { Loading } from "@/components/ui/empty-state";
import { FormDialog } from "@/components/ui/form-dialog";
import { TextField } from "@/components/ui/labelled-field";
import { LongText } from "@/components/ui/long-text";
import { Notice } from "@/components/ui/notice";
import { TickField } from "@/components/ui/tick-field";
import { mostWithoutTyping, useCountConfirmation } from "@/components/ui/use-count-confirmation";
import { useForm } from "@/components/ui/use-form";
import { ServerMessage, VendorText } from "@/components/ui/vendor-text";
import { previewBlocks } from "@/lib/api/actions";
import { requestOperation } from "@/lib/api/operations";
import { call } from "@/lib/client/call";
import { useAccountNames, useMe } from "@/lib/client/me";
import { useRequestOperation } from "@/lib/client/use-request-operation";
import { isOutside } from "@/lib/model/containment/containment";
import { limits } from "@/lib/model/limits";
import { keyOf } from "@/lib/model/lists/list";
import { blockOf } from "@/lib/model/operations/operation-steps";
import { specTitle } from "@/lib/model/operations/operation-titles";
import { typedText } from "@/lib/model/text/typed-text";
import { counted, formatCount } from "@/lib/model/text/words";

export interface BlockChoice {
  addresses: string[];
  networks: string[];
  /** Those that were searched. */
  accounts: string[];
  accountsHit: string[];
  reason: string;
}

function LeftOut({ why, values }: { why: string; values: string[] }): ReactNode {
  if (values.length === 0) return null;
  return (
    <p className="text-muted">
      <VendorText>{why}</VendorText>: <LongText isList>{values.join(", ")}</LongText>
    </p>
  );
}

export function BlockDialog({
  addresses,
  networks,
  accounts,
  accountsHit,
  reason,
  onClose,
}: BlockChoice & { onClose: () => void }): ReactNode {
  const accountName = useAccountNames();
  const offered = useMe().accounts.filter(({ id }) => accounts.includes(id));
  const choice = useAccountChoice("Accounts", offered, offered.length > 1 ? accountsHit : accounts);
  const [allowLocal, setAllowLocal] = useState(false);
  // Read once for each dialog, so that what the person has checked is what is sent.
  const preview = useQuery({
    queryKey: [previewBlocks.path, useId()],
    queryFn: ({ signal }) => call(previewBlocks, { body: { addresses } }, signal),
    staleTime: "static",
    gcTime: 0,
  });

  const chosen = new Set(choice.chosen);
  const blocked = preview.data?.blocked.filter(({ account }) => chosen.has(account)) ?? [];
  const owners = new Map(
    preview.data?.devices
      .filter(({ account }) => chosen.has(account))
      .map(({ address, hostName }) => [address, hostName]),
  );
  const local = new Set(addresses.filter((one) => owners.has(one) || !isOutside(one)));
  const done = new Set(blocked.map(keyOf));
  const wanted = addresses.filter((one) => allowLocal || !local.has(one));
  const targets = choice.chosen
    .flatMap((account) => wanted.map((id) => ({ account, id })))
    .filter((target) => !done.has(keyOf(target)));
  const places = [...new Set(targets.map(({ account }) => account))];
  const spec = blockOf(targets);
  const { length } = spec.options.addresses;

  const { send } = useRequestOperation(requestOperation);
  const form = useForm({
    schema: z.object({ reason: typedText.min(1, "is empty") }),
    defaultValues: { reason },
    onSubmit: async (typed) => {
      const operation = await send({
        body: { kind: "block", targets, options: { allowLocal }, ...typed },
      });
      if (!operation) return;
      announceOperation(operation);
      onClose();
    },
  });

  const count = useCountConfirmation(length, { isNeeded: length > mostWithoutTyping });
  const disabledReason =
    (!preview.data && "The addresses have not been checked.") ||
    (chosen.size === 0 && "Choose the accounts to block them in.") ||
    (length === 0 && "No address is left to block.") ||
    (targets.length > limits.operationTargets &&
      `That is ${formatCount(targets.length)} blocks, and an operation takes at most ${formatCount(limits.operationTargets)}. Choose fewer accounts.`) ||
    choice.disabledReason ||
    count.disabledReason;
  const where = places.length > 1 ? ` in ${counted(places.length, "account")}` : "";
  const submitLabel = length > 0 ? specTitle(spec, targets.length) + where : "Block addresses";

  return (
    <FormDialog
      form={form}
      title={`${submitLabel}?`}
      description={BLOCK_EFFECT}
      submitLabel={submitLabel}
      disabledReason={disabledReason}
      besideButtons={count.field}
      onClose={onClose}
    >
      {offered.length > 1 && choice.field}
      {preview.error ? (
        <Notice tone="danger">
          The addresses could not be checked. <ServerMessage>{preview.error.message}</ServerMessage>{" "}
          <button type="button" className="underline" onClick={() => void preview.refetch()}>
            Try again
          </button>
        </Notice>
      ) : !preview.data ? (
        <div className="flex h-18 justify-center">
          <Loading>Checking the addresses…</Loading>
        </div>
      ) : (
        length > 0 && (
          <section aria-label="Targets" className="rounded-lg border bg-sunken px-3.5 py-3">
            <SpecFacts spec={spec} accounts={places} />
          </section>
        )
      )}
      <LeftOut
        why="Left out, because they are blocked already"
        values={blocked.map(({ account, id }) =>
          chosen.size > 1 ? `${id} in ${accountName(account)}` : id,
        )}
      />
      <LeftOut why="Left out, because the vendor blocks no networks" values={networks} />
      {local.size > 0 && (
        <div>
          <TickField checked={allowLocal} onChange={setAllowLocal}>
            Also block {counted(local.size, "address that is", "addresses that are")} private, local
            or your own. This may cut off your own devices.
          </TickField>
          <p className="pl-5.5 font-mono text-small/5 text-muted">
            <LongText isList>
              {[...local]
                .map((one) => (owners.has(one) ? `${one} (${owners.get(one)})` : one))
                .join(", ")}
            </LongText>
          </p>
        </div>
      )}
      <TextField
        label="Reason"
        maxLength={limits.commentCharacters}
        {...form.field("reason", "The reason")}
      />
      <ApprovalNotice spec={spec} />
    </FormDialog>
  );
}
