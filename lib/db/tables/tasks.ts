import type { Json, Key, Time } from "./values";

export interface TaskTables {
  tasks: {
    account: string;
    id: string;
    idKey: Key;
    nameKey: Key;
    type: string;
    state: string;
    timing: string;
    lastRun: Time;
    item: Json;
    searchText: string;
  };
}
