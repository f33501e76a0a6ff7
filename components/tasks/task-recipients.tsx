import { useMemo, useState, type ReactNode } from "react";
import { Fact, Facts } from "@/components/ui/facts";
import { LongText } from "@/components/ui/long-text";
import { deviceLabels } from "@/lib/model/devices/device";
import { fold } from "@/lib/model/search/fold";
import type { TaskDetail } from "@/lib/model/tasks/task";
import { counted, formatCount, labelOf } from "@/lib/model/text/words";
import { DeviceLink } from "./device-link";

const namesAtFirst = 20;
const namesInAStep = 200;

function Devices({ task: { account, recipients } }: { task: TaskDetail }): ReactNode {
  const [typed, setTyped] = useState("");
  const [limit, setLimit] = useState(namesAtFirst);
  const devices = useMemo(
    () =>
      recipients.devices
        .map((device) => ({ ...device, name: fold(device.hostName ?? device.id) }))
        .sort((one, other) => one.name.localeCompare(other.name, "en", { numeric: true })),
    [recipients],
  );
  const wanted = fold(typed.trim());
  const matching = devices.filter(({ name }) => name.includes(wanted));
  const hidden = matching.length - limit;
  return (
    <div className="min-w-0 flex-1 space-y-1.5">
      {devices.length > namesAtFirst && (
        <input
          type="search"
          aria-label="Find a recipient"
          placeholder={`Find among ${counted(devices.length, "device")}`}
          className="h-7.5 w-full max-w-72 field px-2.5"
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
      )}
      <ul aria-label="Devices" className="flex flex-wrap gap-x-3 gap-y-1">
        {matching.slice(0, limit).map(({ id, hostName }, index) => (
          <li key={index} className="max-w-full truncate">
            <DeviceLink account={account} id={id} hostName={hostName} />
          </li>
        ))}
      </ul>
      {matching.length === 0 && <p className="text-muted">No recipient has that name.</p>}
      {hidden > 0 && (
        <button
          type="button"
          className="rounded-sm py-0.5 text-accent hover:underline"
          onClick={() => setLimit(limit + namesInAStep)}
        >
          Show more ({formatCount(hidden)} left)
        </button>
      )}
    </div>
  );
}

export function TaskRecipients({ task }: { task: TaskDetail }): ReactNode {
  const { devices, groupIds, deviceTypes } = task.recipients;
  if (devices.length + groupIds.length + deviceTypes.length === 0) {
    return <p className="text-muted">The vendor names no recipients.</p>;
  }
  return (
    <Facts>
      {deviceTypes.length > 0 && (
        <Fact label="Device types">
          {deviceTypes.map((type) => labelOf(deviceLabels.type, type)).join(", ")}
        </Fact>
      )}
      {groupIds.length > 0 && (
        <Fact label="Groups">
          <div>
            <p className="font-mono text-small/5">
              <LongText>{groupIds.join("\n")}</LongText>
            </p>
            <p className="text-muted">The vendor gives a group’s id, and not its name.</p>
          </div>
        </Fact>
      )}
      {devices.length > 0 && (
        <Fact label={counted(devices.length, "device")}>
          <Devices task={task} />
        </Fact>
      )}
    </Facts>
  );
}
