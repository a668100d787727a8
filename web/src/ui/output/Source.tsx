import { useMemo } from "preact/hooks";
import { useVirtual, VirtualList } from "../widgets/VirtualList";

const PIECE = 8000; // characters, about two screens
const WHOLE_UP_TO = 16; // pieces
const SYNTAX = /(^#{1,6} .*|^\|[-:| ]+\|$|(?<!\\)\||^<!--.*-->$|^```.*)/m;

/** The Markdown itself, exactly as it downloads. */
export function Source({ markdown }: { markdown: string }) {
  const pieces = useMemo(() => piecesOf(markdown), [markdown]);
  const overscan = pieces.length <= WHOLE_UP_TO ? WHOLE_UP_TO : 1;
  const virtual = useVirtual({ count: pieces.length, size: () => PIECE / 2.5, overscan, padding: 24 });
  return (
    <VirtualList virtual={virtual} measured class="source" label="Markdown source">
      {(index) => <Piece text={pieces[index] ?? ""} />}
    </VirtualList>
  );
}

function Piece({ text }: { text: string }) {
  const styled = (part: string, index: number) =>
    index % 2 ? <span class={part.startsWith("#") ? "title" : "syntax"}>{part}</span> : part;
  return useMemo(() => <pre>{text.split(SYNTAX).map(styled)}</pre>, [text]);
}

function piecesOf(text: string) {
  const pieces = [];
  for (let start = 0; start < text.length; ) {
    const stop = text.indexOf("\n", start + PIECE) + 1 || text.length;
    pieces.push(text.slice(start, stop));
    start = stop;
  }
  return pieces;
}
