"use client";

import type { ReactNode } from "react";
import { ListTabs } from "@/components/shell/list-tabs";
import type { GridDefinition } from "@/components/table/grid-definition";
import { ListScreen } from "@/components/table/list-screen";
import type { Installation } from "@/lib/model/software";
import { InstallationView, ProgramView } from "./program-view";
import { installationGrid, programGrid, softwarePages } from "./software-grids";

const lists = [
  { label: "By program", path: softwarePages.byProgram, route: programGrid.route },
  { label: "Installations", path: softwarePages.installations, route: installationGrid.route },
];

export function SoftwareTabs({ children }: { children: ReactNode }): ReactNode {
  return (
    <ListTabs label="Software" lists={lists}>
      {children}
    </ListTabs>
  );
}

export function ProgramScreen(): ReactNode {
  return (
    <ListScreen
      definition={programGrid}
      panel={(record, controls) => <ProgramView record={record} controls={controls} />}
    />
  );
}

export function InstallationScreen({
  grid = installationGrid,
}: {
  grid?: GridDefinition<Installation>;
}): ReactNode {
  return (
    <ListScreen
      definition={grid}
      panel={(record, controls) => <InstallationView record={record} controls={controls} />}
    />
  );
}
