import { createContext } from "react";

/** A dialog that is `busy` stays open, to show a refusal. One that is `dirty` asks first. */
export type CloseGuard = "busy" | "dirty" | null;

/** Null outside a dialog. It has its own file so that a link does not load the dialog's code. */
export const DialogContext = createContext<{
  guard: CloseGuard;
  setGuard: (guard: CloseGuard) => void;
  requestClose: () => void;
} | null>(null);
