import { TriangleAlert } from "lucide-preact";
import type { WarningView } from "../../view";
import { visitPage, visitSpot } from "../state/selection";
import { uncover } from "../state/shell";
import { LongList } from "../widgets/LongList";

export function visitWarning({ page, box, message }: WarningView) {
  if (page === null) return;
  if (box) return visitSpot({ kind: "spot", page, box, message });
  visitPage(page);
  uncover("pages");
}

export function Warnings({ warnings }: { warnings: WarningView[] }) {
  return (
    <LongList items={warnings} class="warnings">
      {(warning, index) => {
        const content = [<TriangleAlert key="sign" size={15} aria-hidden="true" />, warning.message];
        return (
          <li key={index}>
            {warning.page === null ? (
              <div class="row">{content}</div>
            ) : (
              <button type="button" class="row" onClick={() => visitWarning(warning)}>
                {content}
              </button>
            )}
          </li>
        );
      }}
    </LongList>
  );
}
