import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import {
  addConnection,
  changeAccount,
  changeConnection,
  testConnection,
  testNewConnection,
} from "@/lib/api/connections";
import { call } from "@/lib/client/call";
import type { Connection, Diagnosis } from "@/lib/model/connection";
import {
  changeOf,
  draftOf,
  faultsOf,
  inputOf,
  verdictOn,
  type ConnectionDraft,
  type Service,
  type Verdict,
} from "@/lib/model/connection-draft";
import { faultsOfRefusal, type Faults } from "@/lib/model/field-faults";

type Step = "test" | "save";

interface Test extends Verdict {
  diagnosis: Diagnosis;
  /** The unlicensed services that the person leaves ticked. */
  off: Service[];
}

interface ConnectionForm {
  draft: ConnectionDraft;
  faults: Faults;
  /** Of what is typed now. */
  test: Test | undefined;
  /** A failure that belongs to no field. */
  error: Error | null;
  underWay: Step | undefined;
  change: (change: Partial<ConnectionDraft>) => void;
  setOff: (services: Service[]) => void;
  run: (step: Step) => void;
}

/** What a test does not depend on, or finds by itself. */
const untested = new Set(["name", "dialect", "endpointPath"]);

function diagnose(draft: ConnectionDraft, stored?: Connection): Promise<Diagnosis> {
  return stored
    ? call(testConnection, { params: { id: stored.id }, body: changeOf(draft) })
    : call(testNewConnection, { body: inputOf(draft) });
}

async function store(
  draft: ConnectionDraft,
  off: Service[],
  stored?: Connection,
): Promise<Connection> {
  const switches = Object.fromEntries(off.map((service) => [service, false]));
  if (!stored) return call(addConnection, { body: { ...inputOf(draft), ...switches } });
  const { id, accountId } = stored;
  const changed = await call(changeConnection, { params: { id }, body: changeOf(draft) });
  if (off.length === 0) return changed;
  return call(changeAccount, { params: { id, accountId }, body: switches });
}

interface Options {
  stored: Connection | undefined;
  onSaved: (connection: Connection) => unknown;
  onFault: () => void;
}

export function useConnectionForm({ stored, onSaved, onFault }: Options): ConnectionForm {
  const [draft, setDraft] = useState(() => draftOf(stored));
  const [faults, setFaults] = useState<Faults>({});
  const [test, setTest] = useState<Test>();

  async function perform(step: Step): Promise<void> {
    if (step === "save" && test) {
      await onSaved(await store(draft, test.off, stored));
      return;
    }
    setTest(undefined);
    const diagnosis = await diagnose(draft, stored);
    const verdict = verdictOn(diagnosis, stored);
    const found = { ...draft, dialect: diagnosis.dialect, endpointPath: diagnosis.endpointPath };
    setDraft(found);
    setTest({ ...verdict, diagnosis, off: verdict.unlicensed });
    // Anything that calls for a decision is seen before it is saved.
    const isClean = !verdict.fails && verdict.unlicensed.length === 0;
    if (step === "save" && isClean) await onSaved(await store(found, [], stored));
  }

  /** Answers whether there were any. */
  function showFaults(found: Faults): boolean {
    const hasAny = Object.keys(found).length > 0;
    setFaults(found);
    if (hasAny) onFault();
    return hasAny;
  }

  const { mutate, reset, isPending, variables, error } = useMutation({
    mutationFn: perform,
    onError: (refusal) => showFaults(faultsOfRefusal(refusal)),
  });

  return {
    draft,
    faults,
    test,
    error: Object.keys(faultsOfRefusal(error)).some((field) => field in draft) ? null : error,
    underWay: isPending ? variables : undefined,
    change: (change) => {
      // The answer that is awaited must be for what is on the screen.
      if (isPending) return;
      reset();
      setDraft({ ...draft, ...change });
      setFaults(Object.fromEntries(Object.entries(faults).filter(([name]) => !(name in change))));
      if (!Object.keys(change).every((member) => untested.has(member))) setTest(undefined);
    },
    setOff: (off) => setTest(test && { ...test, off }),
    run: (step) => {
      if (!isPending && !showFaults(faultsOf(draft, stored))) mutate(step);
    },
  };
}
