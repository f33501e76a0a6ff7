const watchGuardApi = /^https:\/\/api\.(usa|deu|jpn)\.cloud\.watchguard\.com(:443)?(\/|$)/i;

/**
 * The console that belongs to an API address. The dialect cannot tell, since other services and the
 * simulator speak it too. The vendor publishes no address for a page within its console.
 */
export function consoleUrlOf(apiUrl: string): string | null {
  return watchGuardApi.test(apiUrl) ? "https://cloud.watchguard.com/" : null;
}
