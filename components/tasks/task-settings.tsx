import { clsx } from "clsx";
import type { ReactNode } from "react";
import { Fact } from "@/components/ui/facts";
import { LongText } from "@/components/ui/long-text";
import type { TaskSetting } from "@/lib/model/task";

const pathOrJson = /\\|^[/{]/;

export function TaskSettings({ settings }: { settings: TaskSetting[] }): ReactNode {
  if (settings.length === 0) return <p className="text-muted">This task has no settings.</p>;
  return (
    <dl className="grid grid-cols-[minmax(0,min(40%,15rem))_minmax(0,1fr)] gap-x-3 gap-y-1">
      {settings.map(({ label, values }, index) => (
        <Fact key={index} label={label}>
          <span
            className={clsx(
              values.some((value) => pathOrJson.test(value)) && "font-mono text-small/5",
            )}
          >
            <LongText>{values.join("\n")}</LongText>
          </span>
        </Fact>
      ))}
    </dl>
  );
}
