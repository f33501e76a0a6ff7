// Next gives the routes their own copy of every module, so the one set of services is a global.
import type { Services } from "./services";

declare global {
  var parapetServices: Services | undefined;
}

export function shareServices(services: Services): void {
  globalThis.parapetServices = services;
}

export function sharedServices(): Services {
  const services = globalThis.parapetServices;
  if (!services) throw new Error("Start Parapet with `parapet serve`, not with `next`.");
  return services;
}
