import { problem, systemCodeOf } from "@/lib/model/problem";

/** Turns the errors of a server that cannot listen into one line. `setting` is what sets its port. */
export function explainListenError(error: unknown, port: number, setting: string): unknown {
  switch (systemCodeOf(error)) {
    case "EADDRINUSE":
      return problem(
        409,
        `Port ${port} is in use. Stop what is using it, or choose another with ${setting}.`,
      );
    case "EACCES":
      return problem(
        403,
        `This user may not open port ${port}. Choose one above 1023 with ${setting}.`,
      );
    case "EADDRNOTAVAIL":
    case "ENOTFOUND":
    case "EAI_AGAIN":
      return problem(400, "PARAPET_HOST: is not an address of this machine");
    default:
      return error;
  }
}

/** Resolves when the process is told to stop. */
export function stopSignal(): Promise<void> {
  return new Promise((resolve) => {
    // Not `once`: Ctrl+C arrives twice, from the terminal and again from npm.
    for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, resolve);
  });
}
