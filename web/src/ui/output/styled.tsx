import type { ComponentChildren } from "preact";
import type { Mark, SpanView } from "../../view";

const TAGS = {
  bold: "strong",
  italic: "em",
  code: "code",
  struck: "del",
  underlined: "u",
  superscript: "sup",
  subscript: "sub",
} as const satisfies Record<Mark, string>;

/** Text from a PDF is only ever set as text. Links show their address and lead nowhere, so nothing can be fetched. */
export function styled(spans: SpanView[], marked?: { start: number; stop: number }) {
  let offset = 0;
  return spans.map(({ text, marks, link }) => {
    const [start, stop] = [Math.max((marked?.start ?? 0) - offset, 0), (marked?.stop ?? 0) - offset];
    offset += text.length;
    let content: ComponentChildren = text;
    if (start < stop && start < text.length) {
      content = [text.slice(0, start), <mark key="mark">{text.slice(start, stop)}</mark>, text.slice(stop)];
    }
    for (const mark of marks) {
      const Tag = TAGS[mark];
      content = <Tag>{content}</Tag>;
    }
    return link ? (
      <span class="address" title={link}>
        {content}
      </span>
    ) : (
      content
    );
  });
}
