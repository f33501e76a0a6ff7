import { useQueryClient } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { toast } from "sonner";
import { ConfirmDialog } from "@/components/operations/confirm-dialog";
import { AccountMention } from "@/components/ui/account-name";
import { CardTable, type CardColumn } from "@/components/ui/card-table";
import { changeRiskSettings, getRiskSettings } from "@/lib/api/risk";
import { useInAccount } from "@/lib/client/me";
import { useApiMutation } from "@/lib/client/use-api-mutation";
import { queryKeyOf } from "@/lib/client/use-api-query";
import { wordsFor } from "@/lib/model/risk/risk-factors";
import { counted } from "@/lib/model/text/words";
import type { Review } from "./risk-draft";

const columns: CardColumn<Review["differences"][number]>[] = [
  {
    label: "Setting",
    className: "w-1/2",
    cell: ({ factor, field }) => (
      <>
        {wordsFor(factor).label} <span className="block text-small text-muted">{field}</span>
      </>
    ),
  },
  { label: "Before", className: "text-muted", cell: ({ before }) => before },
  { label: "After", cell: ({ after }) => <span className="font-medium">{after}</span> },
];

interface Props {
  account: string;
  review: Review;
  onSaved: () => void;
  onClose: () => void;
}

export function SaveSettingsDialog({ account, review, onSaved, onClose }: Props): ReactNode {
  const inAccount = useInAccount(account);
  const client = useQueryClient();
  const params = { account };
  const { send } = useApiMutation(changeRiskSettings, {
    subject: `risk-settings/${account}`,
    purpose: "save",
  });

  async function save(): Promise<boolean> {
    const saved = await send({ params, body: { items: review.changes } });
    if (!saved) return false;
    client.setQueryData(queryKeyOf(getRiskSettings, { params }), saved);
    onSaved();
    toast(`The risk settings${inAccount} are saved`);
    return true;
  }

  return (
    <ConfirmDialog
      title="Change the risk settings"
      submitLabel={`Save ${counted(review.differences.length, "change")}`}
      onConfirm={save}
      onClose={onClose}
    >
      <p>
        This applies to every device
        <AccountMention id={account} before=" of " />. Any other setting stays as the vendor has it.
      </p>
      <CardTable
        label="Changes"
        columns={columns}
        rows={review.differences}
        keyOf={({ factor, field }) => `${factor} ${field}`}
      />
    </ConfirmDialog>
  );
}
