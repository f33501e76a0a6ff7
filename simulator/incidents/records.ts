export type Fields = Record<string, unknown>;

/**
 * A listed record. `members` is what is served, and a test may put anything there, so the values
 * that the simulator relies on are stored separately.
 */
export interface Row {
  id: string;
  createdAt: number;
  updatedAt: number;
  members: Fields;
}

export interface Incident extends Row {
  /** Fields that are stored but never served. */
  omitted: readonly string[];
  comments: Comment[];
  actions: Action[];
}

export type Action = Row;

/** An incident that is not stored yet, and the fields of the action done at its source. */
export interface Detection {
  incident: Incident;
  sourceAction: Fields;
}

export interface Comment {
  id: string;
  incidentId: string;
  account: string;
  user: string;
  comment: string;
  creationTime: string;
  lastUpdateTime: string;
  newStatus?: string;
  command?: string;
  actionId?: string;
  context?: string;
}

export function severityOf(threatScore: number): string {
  if (threatScore >= 9) return "Critical";
  if (threatScore >= 7) return "High";
  return threatScore >= 4 ? "Medium" : "Low";
}

export function without(members: Fields, names: readonly string[]): Fields {
  if (names.length === 0) return members;
  return Object.fromEntries(Object.entries(members).filter(([name]) => !names.includes(name)));
}

export function only(members: Fields, names: readonly string[]): Fields {
  return Object.fromEntries(Object.entries(members).filter(([name]) => names.includes(name)));
}
