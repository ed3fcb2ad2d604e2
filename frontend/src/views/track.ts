import { css, html, svg } from "lit";
import type { Change, Origin, Span } from "../types";

const WIDTH = 1000;
const [TOP, FLOOR, BASE, MARKS, HEIGHT] = [4, 34, 38, 48, 56];

/** Those drawn last lie on top. Each has a shape of its own, so colour is never the only clue. */
export const MARKED = ["device", "automation", "druthers", "person"] as const;
const markOf = (origin: Origin) => (origin === "unknown" ? "device" : origin);

/** A mark is a stroke of almost no length, so that it keeps its shape as the track stretches. */
const mark = (origin: Origin, x: number, y: number) =>
  origin === "person" || origin === "druthers" ? `M${x} ${y}h.001` : `M${x} ${y - 5}v10`;

export const sampleMark = (origin: Origin) => html`
  <svg width="12" height="12" aria-hidden="true" class="sample">
    <path class="mark ${markOf(origin)}" d=${mark(origin, 6, 6)}></path>
  </svg>
`;

interface Frame {
  shown: Span;
  /** Nothing is known beyond this time. */
  end: number;
  ticks: number[];
  gaps: Span[];
  selection?: Span;
}

/** Draw one control's levels as steps, over a mark for each change. It is a few paths at any size. */
export function track(
  changes: Change[],
  { shown: [start, stop], end, ticks, gaps, selection }: Frame,
) {
  const x = (time: number) =>
    +(Math.min(Math.max((time - start) / (stop - start), 0), 1) * WIDTH).toFixed(2);
  const heights = [...new Set(changes.flatMap(({ height }) => height ?? []))];
  const [low, high] = [Math.min(...heights), Math.max(...heights)];
  const y = (height: number) =>
    FLOOR - (FLOOR - TOP) * (high > low ? (height - low) / (high - low) : 0.5);
  const steps = changes.map(({ time, height }, at) => {
    const [left, right] = [x(time), x(changes[at + 1]?.time ?? end)];
    return height === null || right <= left ? "" : `M${left} ${BASE}V${y(height)}H${right}V${BASE}`;
  });
  const marks = (origin: Origin) =>
    changes
      .filter(
        (one) =>
          markOf(one.origin) === origin && isMove(one) && one.time >= start && one.time < stop,
      )
      .map(({ time }) => mark(origin, x(time), MARKS))
      .join("");
  const band = (kind: string, [from, to]: Span) =>
    svg`<rect class=${kind} x=${x(from)} width=${Math.max(x(to) - x(from), 0)} height=${HEIGHT}></rect>`;
  return html`
    <svg
      class="track"
      viewBox="0 0 ${WIDTH} ${HEIGHT}"
      preserveAspectRatio="none"
      aria-hidden="true"
    >
      <path class="levels" d=${steps.join("")}></path>
      ${gaps.map((gap) => band("gap", gap))}
      <path class="ticks" d=${ticks.map((time) => `M${x(time)} 0V${HEIGHT}`).join("")}></path>
      ${selection && band("selection", selection)}
      ${MARKED.map((origin) => svg`<path class="mark ${origin}" d=${marks(origin)}></path>`)}
    </svg>
  `;
}

/** The journal also notes where each control stood at a start, and when it dropped out. */
export const isMove = ({ from, to }: Change) => from !== null && to !== null;

export const trackStyles = css`
  .track {
    display: block;
    width: 100%;
    height: 56px;
    overflow: visible;
  }
  .track * {
    vector-effect: non-scaling-stroke;
  }
  .sample {
    flex: none;
  }
  .levels {
    fill: color-mix(in srgb, var(--state-icon-color, #44739e) 55%, var(--surface));
  }
  .ticks {
    stroke: var(--divider-color);
  }
  .gap {
    fill: color-mix(in srgb, var(--primary-text-color) 12%, var(--surface));
  }
  .selection {
    fill: color-mix(in srgb, var(--primary-color) 20%, transparent);
    stroke: var(--accent);
  }
  .mark.person {
    stroke: var(--by-hand);
    stroke-width: 9;
    stroke-linecap: round;
  }
  .mark.druthers {
    stroke: var(--by-us);
    stroke-width: 7;
    stroke-linecap: square;
  }
  .mark.automation {
    stroke: #9c6ade;
    stroke-width: 4;
  }
  .mark.device {
    stroke: var(--secondary-text-color);
    stroke-width: 1.5;
  }
`;
