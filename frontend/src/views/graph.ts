import { graphlib, layout } from "@dagrejs/dagre";
import { css, html, svg } from "lit";
import { styleMap } from "lit/directives/style-map.js";

export interface GraphNode {
  id: string;
  name: string;
  isControl: boolean;
}
export type Edge = [from: string, to: string];
interface Point {
  x: number;
  y: number;
}

export interface Drawing {
  width: number;
  height: number;
  nodes: (GraphNode & Point)[];
  edges: { ends: Edge; path: string }[];
}

const HEIGHT = 48;
const nodeWidth = (narrow: boolean) => (narrow ? 112 : 180);

/** Round off the corners of a line through some points. */
function curve([first, ...rest]: Point[]): string {
  const bends = rest.map((point, at) => {
    const next = rest[at + 1];
    if (!next) return `L${point.x} ${point.y}`;
    return `Q${point.x} ${point.y} ${(point.x + next.x) / 2} ${(point.y + next.y) / 2}`;
  });
  return `M${first?.x} ${first?.y}${bends.join("")}`;
}

/** Lay a graph out from left to right. */
export function draw(nodes: GraphNode[], edges: Edge[], narrow: boolean): Drawing {
  const graph = new graphlib.Graph();
  const width = nodeWidth(narrow);
  graph.setGraph({
    rankdir: "LR",
    nodesep: 14,
    edgesep: 4,
    ranksep: narrow ? 72 : 220,
    marginx: 4,
    marginy: 4,
  });
  // Numbers, because an entity's id could be any key of the library's own objects.
  const key = (id: string) => String(nodes.findIndex((node) => node.id === id));
  for (const { id } of nodes) graph.setNode(key(id), { width, height: HEIGHT });
  for (const [from, to] of edges) graph.setEdge(key(from), key(to), {});
  layout(graph);
  const route = (ends: Edge) => {
    const [from, to] = ends.map((id): Point => graph.node(key(id))) as [Point, Point];
    const { points } = graph.edge(key(ends[0]), key(ends[1])) as { points: Point[] };
    // Leave and arrive level, at the sides, so that no line crosses a neighbour of either end.
    const side = Math.sign(to.x - from.x);
    const beside = ({ x, y }: Point, by: number) => ({ x: x + by * side, y });
    const lead = width / 2 + (narrow ? 24 : 70);
    const between = points.length > 3 ? points.slice(2, -2) : [];
    const around = between.flatMap((point, at) =>
      at % 2 ? [] : [beside(point, -lead), beside(point, lead)],
    );
    return curve([
      beside(from, width / 2),
      beside(from, lead),
      ...around,
      beside(to, -lead),
      beside(to, -width / 2),
    ]);
  };
  return {
    width: graph.graph().width ?? 0,
    height: graph.graph().height ?? 0,
    nodes: nodes.map((node) => ({
      ...node,
      x: graph.node(key(node.id)).x,
      y: graph.node(key(node.id)).y,
    })),
    edges: edges.map((ends) => ({ ends, path: route(ends) })),
  };
}

/** The nodes are real buttons, over a picture of the arrows. */
export function picture(
  drawing: Drawing,
  narrow: boolean,
  chosen: string,
  choose: (id: string) => void,
) {
  const { width, height } = drawing;
  const node = ({ id, name, isControl, x, y }: GraphNode & Point) => html`
    <button
      class="node ${isControl ? "control" : ""}"
      aria-pressed=${id === chosen}
      title=${name}
      style=${styleMap({ left: `${x}px`, top: `${y}px`, width: `${nodeWidth(narrow)}px`, height: `${HEIGHT}px` })}
      @click=${() => choose(id)}
    >
      <span>${name}</span>
    </button>
  `;
  const arrows = (lit: boolean) => svg`
    <g class=${lit ? "lit" : "dim"}>
      <marker id="head-${lit}" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="9" markerHeight="9"
        markerUnits="userSpaceOnUse" orient="auto"><path d="M0 0L8 4L0 8z"></path></marker>
      ${drawing.edges
        .filter(({ ends }) => ends.includes(chosen) === lit)
        .map(
          ({ path }) => svg`<path class="edge" d=${path} marker-end="url(#head-${lit})"></path>`,
        )}
    </g>`;
  return html`
    <div class="scroller">
      <div class="graph" style=${styleMap({ width: `${width}px`, height: `${height}px` })}>
        <svg width=${width} height=${height} aria-hidden="true">
          ${arrows(false)}${arrows(true)}
        </svg>
        ${drawing.nodes.map(node)}
      </div>
    </div>
  `;
}

export const graphStyles = css`
  .scroller {
    overflow-x: auto;
  }
  .graph {
    position: relative;
    margin: 0 auto;
  }
  .graph svg {
    display: block;
  }
  .dim {
    color: color-mix(in srgb, var(--secondary-text-color) 50%, var(--surface));
  }
  .lit {
    color: var(--accent);
    stroke-width: 2;
  }
  marker {
    fill: currentColor;
  }
  .edge {
    fill: none;
    stroke: currentColor;
  }
  .node {
    position: absolute;
    padding: 0 8px;
    border: 1px solid var(--secondary-text-color);
    border-radius: 24px;
    background: var(--surface);
    color: inherit;
    font-weight: 400;
    line-height: 1.2;
    transform: translate(-50%, -50%);
  }
  .node span {
    max-height: 2.4em;
    overflow: hidden;
  }
  .node.control {
    border-color: var(--accent);
    border-radius: 8px;
    background: color-mix(in srgb, var(--primary-color) 14%, var(--surface));
    font-weight: 500;
  }
  .node[aria-pressed="true"] {
    background: var(--accent);
    color: var(--surface);
  }
`;
