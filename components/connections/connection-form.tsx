import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { whileSending } from "@/components/ui/dialog";
import { Loading } from "@/components/ui/empty-state";
import { Form } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import { TickField } from "@/components/ui/tick-field";
import type { Connection } from "@/lib/model/connections/connection";
import { CheckResults } from "./check-results";
import { ConnectionFields } from "./connection-fields";
import { serviceLabels } from "./connection-words";
import { useConnectionForm } from "./use-connection-form";

interface Props {
  /** If not given, the connection is a new one. */
  stored?: Connection;
  onSaved: (connection: Connection) => unknown;
  /** The control for leaving without saving. */
  children?: ReactNode;
}

export function ConnectionForm({ stored, onSaved, children }: Props): ReactNode {
  const { form, test, change, setOff, runTest } = useConnectionForm({ stored, onSaved });
  const draft = form.values;
  const busy = form.isBusy && whileSending;
  const isOverridden =
    test &&
    (test.diagnosis.dialect !== draft.dialect ||
      test.diagnosis.endpointPath !== draft.endpointPath);
  const footer = (
    <div className="flex flex-wrap items-center justify-end gap-2 border-t pt-3">
      <div className="flex-1 basis-48 text-muted">
        {form.isBusy ? (
          <Loading>{test ? "Saving…" : "Testing…"}</Loading>
        ) : (
          "A test changes nothing at the vendor."
        )}
      </div>
      {children}
      <Button unavailable={busy} onClick={runTest}>
        Test
      </Button>
      <Button
        type="submit"
        variant="primary"
        unavailable={busy}
        // A quick test can finish within a double click, whose second click must not save unseen.
        onClick={(event) => event.detail > 1 && event.preventDefault()}
      >
        {test?.fails ? "Save anyway" : "Save"}
      </Button>
    </div>
  );
  return (
    <Form
      form={form}
      label={stored ? "Edit the connection" : "New connection"}
      className="flex flex-col gap-3"
      footer={footer}
    >
      <ConnectionFields draft={draft} stored={stored} error={form.error} onChange={change} />
      {test && <CheckResults diagnosis={test.diagnosis} />}
      {test?.unlicensed.map((service) => (
        <TickField
          key={service}
          checked={test.off.includes(service)}
          onChange={(isOff) =>
            setOff(isOff ? [...test.off, service] : test.off.filter((one) => one !== service))
          }
        >
          Save with {serviceLabels[service].toLowerCase()} switched off
          <span className="block text-muted">
            {test.diagnosis.managedAccounts === null
              ? "It is then not read, and not reported as missing."
              : "For the provider’s own account only. Each managed account has its own switch."}
          </span>
        </TickField>
      ))}
      {isOverridden && (
        <Notice tone="warning">What is set under Advanced is not what the test found.</Notice>
      )}
      {test?.fails && (
        <Notice tone="warning">
          You can save this as it is, but what failed will not work until it is fixed.
        </Notice>
      )}
    </Form>
  );
}
