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
  nodeWidth: number;
  nodes: (GraphNode & Point)[];
  edges: { ends: Edge; path: string }[];
}

const HEIGHT = 48;
const MARGIN = 4;

const clamp = (value: number, least: number, most: number) =>
  Math.min(Math.max(value, least), most);

/** Round off the corners of a line through some points. */
function curve([first, ...rest]: Point[]): string {
  const bends = rest.map((point, at) => {
    const next = rest[at + 1];
    if (!next) return `L${point.x} ${point.y}`;
    return `Q${point.x} ${point.y} ${(point.x + next.x) / 2} ${(point.y + next.y) / 2}`;
  });
  return `M${first?.x} ${first?.y}${bends.join("")}`;
}

/** Lay a graph out from left to right, as far as possible inside a width. */
export function draw(nodes: GraphNode[], edges: Edge[], width: number): Drawing {
  const graph = new graphlib.Graph();
  // With no width and this gap, a node's x is the number of its column, which is scaled below.
  graph.setGraph({ rankdir: "LR", nodesep: 14, edgesep: 4, ranksep: 1, marginy: MARGIN });
  for (const { id } of nodes) graph.setNode(id, { width: 0, height: HEIGHT });
  for (const [from, to] of edges) graph.setEdge(from, to, {});
  layout(graph);

  const gaps = Math.round(Math.max(...nodes.map(({ id }) => graph.node(id).x)));
  const inner = width - 2 * MARGIN;
  const nodeWidth = clamp((0.78 * inner) / (gaps + 1), 76, 180);
  const gap = clamp((inner - nodeWidth * (gaps + 1)) / (gaps || 1), 28, 260);
  const half = nodeWidth / 2;
  const place = ({ x, y }: Point) => ({ x: MARGIN + half + x * (nodeWidth + gap), y });

  const route = ([source, target]: Edge) => {
    const [from, to] = [place(graph.node(source)), place(graph.node(target))];
    const side = Math.sign(to.x - from.x);
    const beside = ({ x, y }: Point, by: number) => ({ x: x + by * side, y });
    // A line stays level in each column, and so passes between the nodes there.
    const lead = half + gap / 3;
    const { points } = graph.edge(source, target) as { points: Point[] };
    const passed = points
      .slice(1, -1)
      .filter(({ x }) => Number.isInteger(x))
      .map(place);
    const through = passed.flatMap((point) => [beside(point, -lead), beside(point, lead)]);
    return curve([
      beside(from, half),
      beside(from, lead),
      ...through,
      beside(to, -lead),
      beside(to, -half),
    ]);
  };
  return {
    width: Math.floor(2 * MARGIN + nodeWidth + gaps * (nodeWidth + gap)),
    height: graph.graph().height ?? 0,
    nodeWidth,
    nodes: nodes.map((node) => ({ ...node, ...place(graph.node(node.id)) })),
    edges: edges.map((ends) => ({ ends, path: route(ends) })),
  };
}

/** The nodes are real buttons, over a picture of the arrows. */
export function picture(drawing: Drawing, chosen: string, choose: (id: string) => void) {
  const { width, height, nodeWidth } = drawing;
  const node = ({ id, name, isControl, x, y }: GraphNode & Point) => html`
    <button
      class="node ${isControl ? "control" : ""}"
      aria-pressed=${id === chosen}
      title=${name}
      style=${styleMap({ left: `${x}px`, top: `${y}px`, width: `${nodeWidth}px`, height: `${HEIGHT}px` })}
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
    padding: 0 4px;
    border: 1px solid var(--secondary-text-color);
    border-radius: 24px;
    background: var(--surface);
    color: inherit;
    font-weight: 400;
    line-height: 1.2;
    transform: translate(-50%, -50%);
  }
  .node span {
    display: -webkit-box;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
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
