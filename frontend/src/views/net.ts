import { ResizeController } from "@lit-labs/observers/resize-controller.js";
import { Task } from "@lit/task";
import { mdiGraphOutline } from "@mdi/js";
import { css, html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { join } from "lit/directives/join.js";
import { notice } from "../parts";
import { styles } from "../styles";
import type { Net, Row, Table } from "../types";
import { RoomView } from "../view";
import { draw, graphStyles, picture, type Drawing, type Edge } from "./graph";

const SIGNS = { better: "›", equal: "=", unknown: "?" };
const CARD_EDGES = 34; // padding and border, on both sides

/** What depends on what. A node opens its table. */
@customElement("druthers-net")
export class NetView extends RoomView {
  @state() private chosen?: string;
  private readonly width = new ResizeController(this, { callback: () => this.clientWidth });
  private drawn?: { of: string; drawing: Drawing };

  private readonly net = new Task(this, {
    args: () => [this.room],
    task: () => this.command<Net>("net"),
  });

  protected content() {
    const { t } = this.home;
    return this.fetched(this.net, (net) => {
      const first = net.tables.find(({ rows }) => rows.length);
      if (!first) return notice(mdiGraphOutline, t("net.none"), t("net.none.advice"));
      const drawing = this.drawing(net);
      const chosen = drawing.nodes.find(({ id }) => id === this.chosen)?.id ?? first.control;
      return html`
        <section class="card">
          <h2>${t("net.title")}</h2>
          <p class="quiet">${t("net.intro")}</p>
          ${picture(drawing, chosen, (id) => void this.choose(id))}
        </section>
        <div class="stack" id="tables" aria-live="polite">${this.tables(net, chosen)}</div>
      `;
    });
  }

  private async choose(id: string): Promise<void> {
    this.chosen = id;
    await this.updateComplete;
    this.renderRoot.querySelector("#tables h2")?.scrollIntoView({ block: "nearest" });
  }

  private label({ names }: Net, id: string): string {
    const name = names[id] ?? this.control(id)?.name ?? this.home.t("net.clock");
    // Names are made to stand inside a sentence: "the sun's height".
    return name.charAt(0).toUpperCase() + name.slice(1);
  }

  /** Lay the graph out only when its shape changes, which is far more seldom than its rows do. */
  private drawing(net: Net): Drawing {
    const edges = net.tables.flatMap(({ control, rows }) =>
      [...new Set(rows.flatMap(({ reads }) => reads))]
        .filter((source) => source !== control)
        .map((source): Edge => [source, control]),
    );
    const ids = new Set([
      ...edges.map(([source]) => source),
      ...net.tables.map(({ control }) => control),
    ]);
    const nodes = [...ids].map((id) => ({
      id,
      name: this.label(net, id),
      isControl: !!this.control(id),
    }));
    const width = (this.width.value ?? this.clientWidth) - CARD_EDGES;
    const of = JSON.stringify([nodes, edges, width]);
    if (this.drawn?.of !== of) this.drawn = { of, drawing: draw(nodes, edges, width) };
    return this.drawn.drawing;
  }

  /** A control has a table of its own. Context has the rows that read it, in others' tables. */
  private tables(net: Net, chosen: string) {
    const { t } = this.home;
    const own = net.tables.find(({ control }) => control === chosen);
    if (own) return this.table(this.nameOf(chosen), own.rows, own);
    return net.tables.map(({ control, rows }) => {
      const reading = rows.filter(({ reads }) => reads.includes(chosen));
      const title = t("net.effect", {
        source: this.label(net, chosen),
        control: this.nameOf(control),
      });
      return reading.length ? this.table(title, reading) : nothing;
    });
  }

  private table(title: string, rows: Row[], whole?: Table) {
    const { t } = this.home;
    const otherwise =
      whole && rows.every(({ when }) => when)
        ? html`
            <tr>
              <th scope="row">${t("net.otherwise")}</th>
              <td>${this.order([], whole.levels)}</td>
            </tr>
          `
        : nothing;
    const row = ({ when, tiers, unranked, stated, decides }: Row) => html`
      <tr>
        <th scope="row">
          ${when || t("net.always")}
          ${stated ? html`<span class="tag">${t("net.stated")}</span>` : nothing}
          ${decides ? html`<span class="tag good">${t("net.decides")}</span>` : nothing}
        </th>
        <td>${this.order(tiers, unranked)}</td>
      </tr>
    `;
    return html`
      <section class="card">
        <h2>${title}</h2>
        ${whole && rows.length > 1 ? html`<p class="quiet">${t("net.order")}</p>` : nothing}
        <table>
          <thead>
            <tr>
              <th scope="col">${t("net.when")}</th>
              <th scope="col">${t("net.best_first")}</th>
            </tr>
          </thead>
          <tbody>
            ${rows.map(row)} ${otherwise}
          </tbody>
        </table>
        <ul class="row legend" aria-hidden="true">
          ${Object.entries(SIGNS).map(([key, sign]) => html`<li><span class="sign">${sign}</span>${t(`net.${key as keyof typeof SIGNS}`)}</li>`)}
        </ul>
      </section>
    `;
  }

  private order(tiers: string[][], unranked: string[]) {
    const sign = (key: keyof typeof SIGNS) =>
      html`<span class="sign" role="img" aria-label=${this.home.t(`net.${key}`)}
        >${SIGNS[key]}</span
      >`;
    const group = (kind: string, levels: string[], between: keyof typeof SIGNS) =>
      html`<span class="tier ${kind}"
        >${join(
          levels.map((level) => html`<span>${level}</span>`),
          sign(between),
        )}</span
      >`;
    const groups = tiers.map((tier, place) => group(place ? "" : "best", tier, "equal"));
    if (unranked.length)
      groups.push(
        group(unranked.length > 1 || !tiers.length ? "unknown" : "", unranked, "unknown"),
      );
    return html`<div class="order">${join(groups, sign("better"))}</div>`;
  }

  static override styles = [
    styles,
    graphStyles,
    css`
      h2 {
        scroll-margin-bottom: 200px;
      }
      tbody th {
        width: 42%;
      }
      @media (max-width: 600px) {
        .tier {
          font-size: 13px;
        }
      }
      .order,
      .tier {
        display: flex;
        flex-wrap: wrap;
        align-items: center;
        gap: 4px 8px;
      }
      .tier {
        padding: 3px 10px;
        border: 1px solid var(--secondary-text-color);
        border-radius: 8px;
      }
      .tier.best {
        border-color: var(--accent);
        background: var(--accent);
        color: var(--surface);
        font-weight: 500;
      }
      .tier.unknown {
        border-style: dashed;
        color: var(--quiet);
      }
      .sign {
        font-size: 16px;
        font-weight: 700;
        line-height: 1;
      }
    `,
  ];
}
