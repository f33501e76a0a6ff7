import type { ReactNode } from "react";
import { Fact } from "@/components/ui/facts";
import { LongText } from "@/components/ui/long-text";
import type { TaskSetting } from "@/lib/model/tasks/task";

const json = /^\s*\{\s*"/;
const path = /\\|^\//;

function Values({ values }: { values: string[] }): ReactNode {
  const text = <LongText>{values.join("\n")}</LongText>;
  const inMonospace = <p className="font-mono text-small/5">{text}</p>;
  if (values.some((value) => json.test(value))) {
    return (
      <details>
        <summary className="cursor-pointer text-accent">JSON</summary>
        {inMonospace}
      </details>
    );
  }
  return values.some((value) => path.test(value)) ? inMonospace : text;
}

export function TaskSettings({ settings }: { settings: TaskSetting[] }): ReactNode {
  if (settings.length === 0) return <p className="text-muted">This task has no settings.</p>;
  return (
    <dl className="grid grid-cols-[minmax(0,min(40%,15rem))_minmax(0,1fr)] gap-x-3 gap-y-1">
      {settings.map(({ label, values }, index) => (
        <Fact key={index} label={label}>
          <Values values={values} />
        </Fact>
      ))}
    </dl>
  );
}
