import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { dayOf } from "@/components/rules/editor/rule-draft";
import { FormDialog } from "@/components/ui/form-dialog";
import { useForm } from "@/components/ui/use-form";
import { addWatchlist } from "@/lib/api/watchlists/watchlists";
import { useApiMutation } from "@/lib/client/use-api-mutation";
import { useTimeZone } from "@/lib/client/use-time-zone";
import { watchlistPath } from "@/lib/model/record-paths";
import { counted } from "@/lib/model/text/words";
import { WATCHLIST_LASTS } from "@/lib/model/watchlists/watchlist";
import {
  endOf,
  settings,
  WatchlistFields,
  type Settings,
} from "@/components/watchlists/watchlist-fields";
import type { Sought } from "./use-sweep";

interface Props extends Sought {
  name: string;
  onClose: () => void;
}

export function KeepDialog({ name, indicators, accounts, onClose }: Props): ReactNode {
  const router = useRouter();
  const zone = useTimeZone();
  const [now] = useState(Date.now);
  const { send } = useApiMutation(addWatchlist, { subject: "watchlists", purpose: "add" });
  const form = useForm<Settings, Settings>({
    schema: settings,
    defaultValues: { name, accounts, expiresAt: dayOf(now + WATCHLIST_LASTS, zone) },
    async onSubmit(typed) {
      const list = await send({ body: { ...typed, indicators, expiresAt: endOf(typed, zone) } });
      if (!list) return;
      toast("The watchlist is saved");
      onClose();
      router.push(watchlistPath(list.id));
    },
  });
  return (
    <FormDialog
      form={form}
      title="Keep watching"
      description="New incidents and events are matched as they arrive, and a hit is a notice. Those that are here already notify nobody."
      submitLabel={`Watch ${counted(indicators.length, "indicator")}`}
      onClose={onClose}
    >
      <WatchlistFields form={form} />
    </FormDialog>
  );
}
