import { toast } from "sonner";
import { offerUndo } from "@/components/ui/undo";
import { deleteView, listViews, saveView } from "@/lib/api/views";
import { useMe } from "@/lib/client/me";
import { useApiMutation } from "@/lib/client/use-api-mutation";
import { useApiQuery } from "@/lib/client/use-api-query";
import { messageOf } from "@/lib/model/problem";
import { reveal } from "@/lib/model/text/hidden-characters";
import type { SavedView, ViewInput } from "@/lib/model/views/saved-view";

export interface SavedViews {
  items: SavedView[];
  error: Error | null;
  readAgain: () => void;
  /** Returns null if one is being saved already. */
  save: (view: ViewInput) => Promise<SavedView | null>;
  remove: (view: SavedView) => void;
}

export function useSavedViews(list: string): SavedViews {
  const { data, error, refetch } = useApiQuery(listViews, { query: { list } });
  const { email } = useMe();
  const write = {
    subject: `views of ${list}`,
    onResponse: async (): Promise<void> => {
      await refetch();
    },
  };
  const saving = useApiMutation(saveView, { ...write, purpose: "save" });
  const deleting = useApiMutation(deleteView, { ...write, purpose: "delete" });

  function restore({ name, q, sort, group, account, shared }: SavedView): void {
    saving
      .send({ body: { list, name, q, sort, group, account, shared } })
      .catch((error: unknown) => {
        toast.error("The view was not brought back", { description: messageOf(error) });
      });
  }

  async function remove(view: SavedView): Promise<void> {
    try {
      if (!(await deleting.send({ params: { id: view.id } }))) return;
      // Undo would restore someone else's view under the wrong owner.
      if (view.owner === email) offerUndo("View deleted", reveal(view.name), () => restore(view));
      else toast("View deleted", { description: reveal(view.name) });
    } catch (error) {
      toast.error("The view was not deleted", { description: messageOf(error) });
    }
  }

  return {
    items: data?.items ?? [],
    error,
    readAgain: () => void refetch(),
    save: (body) => saving.send({ body }),
    remove: (view) => void remove(view),
  };
}
