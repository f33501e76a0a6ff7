"use client";

import type { ReactNode } from "react";
import { ListTabs } from "@/components/shell/list-tabs";
import { tabsOf } from "@/components/shell/tabs";
import type { GridDefinition } from "@/components/table/grid-definition";
import { ListScreen } from "@/components/table/list-screen";
import type { Installation } from "@/lib/model/software/software";
import { InstallationView, ProgramView } from "./program-view";
import { installationGrid, programGrid, softwarePages } from "./software-grids";

const routes = {
  [softwarePages.byProgram]: programGrid.route,
  [softwarePages.installations]: installationGrid.route,
};

export function SoftwareTabs({ children }: { children: ReactNode }): ReactNode {
  return (
    <ListTabs label="Software" tabs={tabsOf["/software"]} routes={routes}>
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
