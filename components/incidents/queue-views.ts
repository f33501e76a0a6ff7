// What the lists of incidents and of cases both offer.
export const assigneeFilters = [
  { label: "Mine", field: "assignee", value: "me" },
  { label: "Unassigned", field: "assignee", value: "none" },
] as const;

export function queueViews(open: string): { name: string; q: string; sort?: "dueAt" }[] {
  return [
    { name: "Open, worst first", q: open },
    { name: "Mine", q: `${open} assignee:me` },
    { name: "Unassigned", q: `${open} assignee:none` },
    { name: "Overdue", q: "due:overdue", sort: "dueAt" },
  ];
}
