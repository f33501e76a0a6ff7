import { Globe, Hash } from "lucide-react";
import type { ReactNode } from "react";
import { CellText } from "@/components/ui/cell-text";
import { Fact, Facts } from "@/components/ui/facts";
import { countedLists, type IndicatorContext } from "@/lib/model/investigation/incident-context";
import { Part, ReadAt } from "./part";
import { deviceLine, incidentLine, RecordLines } from "./record-lines";
import { TallyLink } from "./tally-link";

const icons = { hash: Hash, address: Globe };

interface Props {
  account: string;
  of: IndicatorContext;
}

export function IndicatorPart({ account, of }: Props): ReactNode {
  const { kind, value, twins, incidents, devices, events } = of;
  return (
    <Part icon={icons[kind]} title={value} kind={kind} restsOn={[devices]}>
      <Facts>
        {twins.map((twin) => (
          <Fact key={twin} label="Also covers">
            <span className="truncate leading-5">
              <CellText mono quiet>
                {twin}
              </CellText>
            </span>
          </Fact>
        ))}
        <Fact label="Seen in">
          <span>
            <TallyLink tally={incidents} of={countedLists.incidents} />
            <span className="text-muted">, counting this one · </span>
            <TallyLink tally={events} of={countedLists.events} />
          </span>
          <ReadAt of={events} />
        </Fact>
      </Facts>
      <RecordLines
        label={`Other incidents with this ${kind}`}
        home={account}
        lines={incidents.items.map(incidentLine)}
      />
      <Facts>
        <Fact label="Seen on">
          <TallyLink tally={devices} of={countedLists.devices} />
        </Fact>
      </Facts>
      <RecordLines
        label={`Other devices with this ${kind}`}
        home={account}
        lines={devices.items.map(deviceLine)}
      />
    </Part>
  );
}
