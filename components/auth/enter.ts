/**
 * A full load, so that nothing cached for the person before is left in memory. With no page asked
 * for, the sign-in page sends the person on to where their role starts.
 */
export function enter(returnTo: string = "/"): void {
  location.replace(returnTo === "/" ? "/login" : returnTo);
}
