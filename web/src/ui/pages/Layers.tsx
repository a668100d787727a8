import type { Box, PageView } from "../../view";
import { grown, over, percent } from "../boxes";
import { preferences } from "../state/preferences";
import { select } from "../state/selection";
import { roleName, VERDICTS } from "../words";

const outline = ([x0, top, x1, bottom]: Box) => `M${x0} ${top}H${x1}V${bottom}H${x0}Z`;

/** What the engine found on a page, drawn over it. */
export function Layers({ view }: { view: PageView }) {
  const on = new Set(preferences.value.layers);
  const parts = view.blocks.flatMap((block) => block.boxes.map((box) => ({ block, box })));
  const cells = view.blocks.flatMap((block) => block.grid?.cells ?? []);
  const corner = (box: Box) => ({ left: percent(box[0], view.width), top: percent(box[1], view.height) });
  return (
    <>
      <div class="layers" aria-hidden="true">
        {on.has("columns") &&
          view.columns.map((box) => <div key={`${box}`} class="column" style={over(grown(box, 3), view)} />)}
        {on.has("tables") && (
          <svg viewBox={`0 0 ${view.width} ${view.height}`} preserveAspectRatio="none" aria-hidden="true">
            <path class="cells" d={cells.map((cell) => outline(cell.box)).join("")} />
          </svg>
        )}
        {on.has("tables") && view.tables.map(({ box }) => <div key={`${box}`} class="table" style={over(box, view)} />)}
        {on.has("aside") &&
          view.aside.map(({ box, reason }, index) => (
            <div key={index} class="aside" data-reason={reason} style={over(grown(box, 1.5), view)} />
          ))}
        {on.has("roles") &&
          parts.map(({ block, box }, index) => (
            <div key={index} class="role" style={over(grown(box, 1), view)}>
              <span>{roleName(block)}</span>
            </div>
          ))}
        {on.has("order") &&
          parts.map(({ box }, index) => (
            <span key={index} class="order" style={corner(box)}>
              {index + 1}
            </span>
          ))}
      </div>
      {on.has("columns") &&
        view.bands.map(({ box, verdict }, index) => (
          <button
            key={index}
            type="button"
            class="band"
            data-verdict={verdict}
            title={VERDICTS[verdict]}
            aria-label={`Band ${index + 1} of page ${view.number}. ${VERDICTS[verdict]}`}
            style={{ top: percent(box[1], view.height), height: percent(box[3] - box[1], view.height) }}
            onClick={() => select({ kind: "band", page: view.number, box })}
          />
        ))}
    </>
  );
}
