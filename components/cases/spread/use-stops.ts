import { useRef, useState, type KeyboardEvent } from "react";

/** Something that the arrow keys can reach. */
export interface Stop {
  key: string;
  row: number;
  /** A row's name is at -1, before its marks. */
  x: number;
}

export interface StopProps {
  ref: (element: HTMLElement | null) => void;
  tabIndex: number;
  onFocus: () => void;
  onKeyDown: (event: KeyboardEvent) => void;
}

/** Where a key leads. `stops` are row by row, from left to right. */
export function nextStop(stops: Stop[], from: Stop, key: string): Stop | undefined {
  const index = stops.indexOf(from);
  function nearestIn(direction: 1 | -1): Stop | undefined {
    // Up and down keep to the names or to the marks, and pass over rows that have none.
    const ahead = stops.filter(
      ({ row, x }) => Math.sign(row - from.row) === direction && x < 0 === from.x < 0,
    );
    const next = ahead.at(direction === 1 ? 0 : -1);
    return ahead
      .filter(({ row }) => row === next?.row)
      .sort((one, other) => Math.abs(one.x - from.x) - Math.abs(other.x - from.x))[0];
  }
  switch (key) {
    case "ArrowLeft":
      return stops[index - 1] ?? from;
    case "ArrowRight":
      return stops[index + 1] ?? from;
    case "ArrowUp":
      return nearestIn(-1) ?? from;
    case "ArrowDown":
      return nearestIn(1) ?? from;
    case "Home":
      return stops.at(0);
    case "End":
      return stops.at(-1);
    default:
      return undefined;
  }
}

/** Makes the stops one tab stop, which starts at the first mark. Gives each its props by its key. */
export function useStops(stops: Stop[]): (key: string) => StopProps {
  const elements = useRef(new Map<string, HTMLElement>());
  const [visited, setVisited] = useState<string>();
  const current = stops.find(({ key }) => key === visited) ?? stops.find(({ x }) => x >= 0);
  return (key) => ({
    ref(element) {
      if (element) elements.current.set(key, element);
      else elements.current.delete(key);
    },
    tabIndex: key === current?.key ? 0 : -1,
    onFocus: () => setVisited(key),
    onKeyDown(event) {
      const from = stops.find((stop) => stop.key === key);
      if (!from || event.altKey || event.ctrlKey || event.metaKey) return;
      const next = nextStop(stops, from, event.key);
      if (!next) return;
      event.preventDefault();
      elements.current.get(next.key)?.focus();
    },
  });
}
