const COLUMNS = [24, 100, 176];
const MARKDOWN = ["# The Shape of Paper", "", "Fold a sheet of A4 across", "its middle and you hold…", ""];
const TABLE = [
  "| Size | Width | Height |",
  "| ---- | ----: | -----: |",
  "| A4   |   210 |    297 |",
  "| A5   |   148 |    210 |",
];

const lines = (x: number, y: number, widths: number[]) =>
  widths.map((width, n) => `M${x} ${y + 9 * n}h${width}`).join("");

/** A page with its columns and table marked, and the Markdown that comes of it. */
export function Illustration() {
  const cells = [0, 1, 2, 3].flatMap((row) => [lines(32, 230 + 20 * row, [22]), lines(130, 230 + 20 * row, [28])]);
  return (
    <svg class="illustration" viewBox="0 0 410 360" aria-hidden="true">
      <rect class="paper" x="1" y="1" width="264" height="330" rx="3" />
      <text class="title" x="133" y="47">
        The Shape of Paper
      </text>
      <path class="type" d={lines(68, 62, [130]) + cells.join("")} />
      {COLUMNS.map((x, index) => (
        <g key={x}>
          <rect class="column" x={x - 3} y="84" width="72" height="114" rx="2" />
          <path
            class="type"
            d={lines(x + 2, 96, [62, 62, 62, 62, 30 + 9 * index, 0, 62, 62, 62, 62, 50 - 12 * index])}
          />
          <circle cx={x - 2} cy="85" r="7" />
          <text class="number" x={x - 2} y="88">
            {index + 1}
          </text>
        </g>
      ))}
      <path class="table" d="M21 220h224v80H21zM21 240h224M21 260h224M21 280h224M93 220v80M169 220v80" />
      <rect class="slip" x="200" y="168" width="208" height="186" rx="8" />
      {[...MARKDOWN, ...TABLE].map((line, index) => (
        <text key={index} class={index ? "code" : "code first"} x="217" y={196 + 17.5 * index}>
          {line}
        </text>
      ))}
    </svg>
  );
}
