/** The fallback for plain HTTP outside localhost, where the Clipboard API is missing. */
function copyByCommand(text: string): boolean {
  const fill = (event: ClipboardEvent): void => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  try {
    // oxlint-disable-next-line typescript/no-deprecated -- its successor needs HTTPS
    return document.execCommand("copy");
  } finally {
    document.removeEventListener("copy", fill);
  }
}

/** Call it from a click. If the browser refuses, it throws an error that says why. */
export async function copyText(text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
  } catch (cause) {
    if (copyByCommand(text)) return;
    const reason = isSecureContext
      ? "The browser does not let this page copy."
      : "The browser lets a page copy only over HTTPS.";
    throw new Error(reason, { cause });
  }
}
