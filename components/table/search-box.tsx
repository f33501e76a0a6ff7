import { Search } from "lucide-react";
import {
  useEffect,
  useEffectEvent,
  useId,
  useRef,
  useState,
  type KeyboardEvent,
  type ReactNode,
} from "react";
import { flushSync } from "react-dom";
import { KeyHint } from "@/components/ui/key-hint";
import { Untrusted } from "@/components/ui/untrusted";
import { useEarlyText } from "@/components/ui/use-early-text";
import { useFocusReturn } from "@/components/ui/use-focus-return";
import { useHotkeys } from "@/components/ui/use-hotkeys";
import type { ListRoute } from "@/lib/api/list-route";
import type { ListView } from "@/lib/client/list-reads";
import { useFacet } from "@/lib/client/use-facet";
import {
  filled,
  slotAt,
  suggestionsFor,
  type Slot,
  type Suggestion,
} from "@/lib/model/search/suggest";
import type { History, ListUrl } from "./use-list-url";

interface SuggestionListProps {
  id: string;
  suggestions: Suggestion[];
  highlighted: number;
  onAccept: (suggestion: Suggestion) => void;
}

function SuggestionList({
  id,
  suggestions,
  highlighted,
  onAccept,
}: SuggestionListProps): ReactNode {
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

const pause = 300;

interface SearchText {
  text: string;
  setText: (text: string) => void;
  /** Searches now, and ends the entry in the history. */
  submit: () => void;
}

/** What is typed, and when it becomes the search. */
function useSearchText(
  q: string,
  onSearch: (q: string, history: History) => void,
  isUnfinished: (text: string) => boolean,
): SearchText {
  const [text, setText] = useState(q);
  const [followed, setFollowed] = useState(q);
  if (q !== followed) {
    setFollowed(q);
    if (q !== text.trim()) setText(q);
  }

  // All the pauses in typing one search make one entry in the history.
  const provisional = useRef<string | null>(null);
  function search(): void {
    if (text.trim() === q) return;
    onSearch(text.trim(), provisional.current === q ? "replace" : "push");
    provisional.current = text.trim();
  }

  const onPause = useEffectEvent(() => {
    if (!isUnfinished(text)) search();
  });
  useEffect(() => {
    const timer = setTimeout(() => onPause(), pause);
    return () => clearTimeout(timer);
  }, [text]);

  return {
    text,
    setText,
    submit: () => {
      search();
      provisional.current = null;
    },
  };
}

interface Props {
  /** For a box that has a label of its own. */
  id?: string;
  route: ListRoute<unknown>;
  view: ListView;
  /** The id of the message that says what is wrong with the search, if anything is. */
  errorId: string | undefined;
  onSearch: ListUrl["setSearch"];
}

export function SearchBox({ id, route, view, errorId, onSearch }: Props): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const listId = useId();
  const inputId = id ?? `${listId}-input`;
  const focus = useFocusReturn();

  const [slot, setSlot] = useState<Slot | null>(null);
  const [highlighted, setHighlighted] = useState(-1);
  // Counted over everything: the current search may have little to do with the one being typed.
  const { counts } = useFacet(route, { ...view, q: "" }, slot?.field ?? null);
  const suggestions = slot ? suggestionsFor(slot, route.list, counts) : [];
  const isOpen = suggestions.length > 0;

  // Half of a field's name or value would only bring an error, or an empty list.
  const { text, setText, submit } = useSearchText(
    view.q,
    onSearch,
    (typed) => typed.endsWith(":") || (isOpen && (slot?.typed !== "" || slot.field !== null)),
  );

  useEarlyText(inputId, setText);

  // Without the space, what is typed next would run into the last term.
  function startTerm(): void {
    const spaced = text.replace(/\S$/, "$& ");
    flushSync(() => setText(spaced));
    input.current?.focus();
    input.current?.setSelectionRange(spaced.length, spaced.length);
  }
  useHotkeys({ "/": startTerm });

  function suggest(next: Slot | null): void {
    setSlot(next);
    setHighlighted(-1);
  }

  function suggestAtCaret({ value, selectionStart }: HTMLInputElement): void {
    suggest(slotAt(value, selectionStart ?? value.length, route.list));
  }

  function accept(suggestion: Suggestion): void {
    if (!slot) return;
    const { query, caret } = filled(text, slot, suggestion.text);
    flushSync(() => setText(query));
    input.current?.setSelectionRange(caret, caret);
    suggest(slot.field === null ? slotAt(query, caret, route.list) : null);
  }

  function finish(): void {
    suggest(null);
    submit();
  }

  function onKeyDown(event: KeyboardEvent<HTMLInputElement>): void {
    const chosen = suggestions[highlighted];
    const field = event.currentTarget;
    const act = {
      ArrowDown: () =>
        isOpen ? setHighlighted((highlighted + 1) % suggestions.length) : suggestAtCaret(field),
      ArrowUp: () => setHighlighted((highlighted > 0 ? highlighted : suggestions.length) - 1),
      Enter: () => (chosen ? accept(chosen) : finish()),
      Escape: () => (isOpen ? suggest(null) : focus.giveBack(field)),
    }[event.key];
    if (event.key === "ArrowLeft" || event.key === "ArrowRight") suggest(null);
    if (!act || event.nativeEvent.isComposing) return;
    event.preventDefault();
    act();
  }

  return (
    <div role="search" className="relative flex min-w-56 flex-1 items-center">
      <Search className="pointer-events-none absolute left-2.5 text-muted" />
      <input
        ref={input}
        id={inputId}
        role="combobox"
        aria-label={id ? undefined : `Search ${route.list.noun.many}`}
        aria-keyshortcuts="/"
        aria-autocomplete="list"
        aria-expanded={isOpen}
        aria-controls={isOpen ? listId : undefined}
        aria-activedescendant={suggestions[highlighted] && `${listId}-${highlighted}`}
        aria-invalid={errorId !== undefined}
        aria-describedby={errorId}
        autoComplete="off"
        autoCapitalize="none"
        spellCheck={false}
        placeholder="Words, or field:value"
        className="h-7.5 w-full field px-8 font-mono text-small aria-invalid:border-danger aria-invalid:outline-danger"
        value={text}
        onChange={({ target }) => {
          setText(target.value);
          suggestAtCaret(target);
        }}
        onClick={({ currentTarget }) => suggestAtCaret(currentTarget)}
        onKeyDown={onKeyDown}
        onFocus={focus.remember}
        onBlur={finish}
      />
      <span className="pointer-events-none absolute right-2">
        <KeyHint>/</KeyHint>
      </span>
      {isOpen && (
        <SuggestionList
          id={listId}
          suggestions={suggestions}
          highlighted={highlighted}
          onAccept={accept}
        />
      )}
    </div>
  );
}
