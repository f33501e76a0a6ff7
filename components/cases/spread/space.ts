import { reveal } from "@/lib/model/text/hidden-characters";

export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

function characterWidth(character: string): number {
  if (/[ .,:;'!|ijl]/.test(character)) return 3.4;
  if (/[frtI()/\\[\]-]/.test(character)) return 5;
  if (/[mwMW@%]/.test(character)) return 11;
  if (/[A-Z]/.test(character)) return 8.6;
  return character < "\u2000" ? 7.3 : 12;
}

/** A generous guess at the width of small text. Its box cuts off whatever is wider. */
export function textWidth(text: string): number {
  let width = 4;
  for (const character of reveal(text)) width += characterWidth(character);
  return Math.ceil(width);
}

function overlap(one: Box, other: Box): boolean {
  return (
    one.left < other.left + other.width &&
    other.left < one.left + one.width &&
    one.top < other.top + other.height &&
    other.top < one.top + one.height
  );
}

const bandHeight = 48;

/** What has been drawn in a frame, by horizontal band, so that a look-up reads only its own. */
export class Space {
  private readonly bands: Box[][];

  constructor(
    readonly width: number,
    private readonly height: number,
  ) {
    this.bands = Array.from({ length: Math.floor(height / bandHeight) + 1 }, () => []);
  }

  private bandsOf({ top, height }: Box): Box[][] {
    return this.bands.slice(
      Math.floor(top / bandHeight),
      Math.floor((top + height) / bandHeight) + 1,
    );
  }

  take(box: Box): void {
    for (const band of this.bandsOf(box)) band.push(box);
  }

  /** How many taken boxes it touches. */
  crossings(box: Box): number {
    return new Set(this.bandsOf(box).flatMap((band) => band.filter((one) => overlap(one, box))))
      .size;
  }

  /** Takes the first of the boxes that is free and inside the frame. */
  takeFirst<Place extends Box>(boxes: Place[]): Place | undefined {
    const free = boxes.find(
      (box) =>
        Math.min(box.left, box.top) >= 0 &&
        box.left + box.width <= this.width &&
        box.top + box.height <= this.height &&
        this.crossings(box) === 0,
    );
    if (free) this.take(free);
    return free;
  }
}
