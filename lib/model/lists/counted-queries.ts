// The searches that the navigation counts. They stand apart from their lists, so that a page does
// not load the fields and schemas of every list for the sake of a number.

/** What the list of cases opens on. */
export const openCasesQuery = "status:open";
export const waitingOperationsQuery = "state:awaitingApproval";
export const overdueIsolationsQuery = "overdue:true";
