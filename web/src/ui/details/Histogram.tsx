import type { BandView } from "../../view";

/** How many lines of a band lie over each strip of its width, with the gutters marked. */
export function Histogram({ band: { box, histogram, binWidth, gutters } }: { band: BandView }) {
  const peak = Math.max(1, ...histogram);
  const steps = histogram.map((lines, bin) => `V${peak - lines}H${(bin + 1) * binWidth}`).join("");
  const width = box[2] - box[0];
  return (
    <svg class="histogram" viewBox={`0 0 ${width} ${peak}`} preserveAspectRatio="none" aria-hidden="true">
      <path d={`M0 ${peak}${steps}V${peak}Z`} />
      {gutters.map(([from, to]) => (
        <rect key={from} x={from - box[0]} width={Math.max(to - from, 1)} height={peak} />
      ))}
    </svg>
  );
}
