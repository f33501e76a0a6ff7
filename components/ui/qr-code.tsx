import { create } from "qrcode";
import { useMemo, type ReactNode } from "react";
import { Notice } from "./notice";

/** In modules, as the standard asks. */
const QUIET_ZONE = 4;
const PIXELS_A_MODULE = 4;

/** Null if no QR code can hold the text. */
function drawingOf(text: string): { size: number; path: string } | null {
  try {
    const { size, data } = create(text, { errorCorrectionLevel: "L" }).modules;
    const squares = Array.from(data, (isDark, index) =>
      isDark ? `M${index % size} ${Math.floor(index / size)}h1v1h-1z` : "",
    );
    return { size, path: squares.join("") };
  } catch {
    return null;
  }
}

function bringIntoView(code: SVGSVGElement | null): void {
  code?.scrollIntoView({ block: "nearest" });
}

/** Drawn here, so that its text goes nowhere, and black on white in any theme, so that it scans. */
export function QrCode({ label, text }: { label: string; text: string }): ReactNode {
  const drawing = useMemo(() => drawingOf(text), [text]);
  if (!drawing) return <Notice tone="danger">What was sent does not fit in a QR code.</Notice>;
  const side = drawing.size + 2 * QUIET_ZONE;
  return (
    <svg
      ref={bringIntoView}
      role="img"
      aria-label={label}
      viewBox={`0 0 ${side} ${side}`}
      width={side * PIXELS_A_MODULE}
      shapeRendering="crispEdges"
      className="max-w-full shrink-0 scroll-my-6 rounded-md forced-color-adjust-none"
    >
      <rect width={side} height={side} fill="#fff" />
      <path d={drawing.path} transform={`translate(${QUIET_ZONE} ${QUIET_ZONE})`} fill="#000" />
    </svg>
  );
}
