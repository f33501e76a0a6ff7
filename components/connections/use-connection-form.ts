import { useState } from "react";
import { useForm, type FormModel } from "@/components/ui/use-form";
import {
  addConnection,
  changeAccount,
  changeConnection,
  testConnection,
  testNewConnection,
} from "@/lib/api/connections";
import { call } from "@/lib/client/call";
import type { Connection, Diagnosis } from "@/lib/model/connections/connection";
import {
  changeOf,
  changeSchema,
  draftOf,
  inputOf,
  verdictOn,
  type ConnectionDraft,
  type Service,
  type Verdict,
} from "./connection-draft";

type Step = "test" | "save";

interface Test extends Verdict {
  diagnosis: Diagnosis;
  /** The unlicensed services that the person leaves ticked. */
  off: Service[];
}

interface ConnectionForm {
  form: FormModel<ConnectionDraft>;
  /** The test result for the current values. */
  test: Test | undefined;
  change: (change: Partial<ConnectionDraft>) => void;
  setOff: (services: Service[]) => void;
  runTest: () => void;
}

/** Fields whose change keeps the test valid: it ignores them or detects them. */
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
}

export function useConnectionForm({ stored, onSaved }: Options): ConnectionForm {
  const [test, setTest] = useState<Test>();

  const form = useForm<ConnectionDraft, unknown>({
    schema: stored ? changeSchema(stored) : addConnection.body,
    defaultValues: draftOf(stored),
    toInput: stored ? changeOf : inputOf,
    onSubmit: () => perform("save"),
  });
  const draft = form.values;

  async function perform(step: Step): Promise<void> {
    if (step === "save" && test) {
      await onSaved(await store(draft, test.off, stored));
      return;
    }
    setTest(undefined);
    const diagnosis = await diagnose(draft, stored);
    const verdict = verdictOn(diagnosis, stored);
    const found = { ...draft, dialect: diagnosis.dialect, endpointPath: diagnosis.endpointPath };
    form.setValues(found);
    setTest({ ...verdict, diagnosis, off: verdict.unlicensed });
    // Stop before saving if the result needs a decision from the person.
    const isClean = !verdict.fails && verdict.unlicensed.length === 0;
    if (step === "save" && isClean) await onSaved(await store(found, [], stored));
  }

  return {
    form,
    test,
    change: (change) => {
      // The pending response must match the values on screen.
      if (form.isBusy) return;
      form.setValues(change);
      if (!Object.keys(change).every((fieldName) => untested.has(fieldName))) setTest(undefined);
    },
    setOff: (off) => setTest(test && { ...test, off }),
    runTest: () => void form.submit(() => perform("test")),
  };
}
