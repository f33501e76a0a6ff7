import type { ReactNode } from "react";
import { Untrusted } from "@/components/ui/untrusted";
import type { Suggestion } from "@/lib/model/search/suggest";

interface Props {
  id: string;
  suggestions: Suggestion[];
  highlighted: number;
  onAccept: (suggestion: Suggestion) => void;
}

export function SuggestionList({ id, suggestions, highlighted, onAccept }: Props): ReactNode {
  return (
    <ul
      id={id}
      role="listbox"
      aria-label="Suggestions"
      className="absolute top-full left-0 floating mt-1 w-full max-w-sm p-1"
      // The focus stays in the search box.
      onMouseDown={(event) => event.preventDefault()}
    >
      {suggestions.map((suggestion, index) => (
        <li
          key={suggestion.text}
          id={`${id}-${index}`}
          role="option"
          aria-selected={index === highlighted}
          className="option min-h-7 hover:bg-hover"
          onClick={() => onAccept(suggestion)}
        >
          <span className="flex-1 truncate font-mono text-small">
            <Untrusted>{suggestion.text}</Untrusted>
          </span>
          <span className="text-muted">{suggestion.hint}</span>
        </li>
      ))}
    </ul>
  );
}
