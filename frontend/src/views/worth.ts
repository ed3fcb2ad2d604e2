import { css, html, nothing } from "lit";
import { customElement } from "lit/decorators.js";
import { styles } from "../styles";
import type { Mode, Room } from "../types";
import { RoomView } from "../view";

const SERIES = ["by_hand", "saved", "wrong"] as const;
const DAY = 86400;
const MOST_WEEKS = 8;

type Week = Record<(typeof SERIES)[number] | "start" | "days", number>;

/** Total the days in sevens, counted back from the latest, and return the oldest first. */
function weeksOf(scores: Room["scores"]): Week[] {
  const latest = scores.at(-1)?.start ?? 0;
  const weeks = new Map<number, Week>();
  for (const day of scores) {
    // Rounded, because a day on which the clocks change is not 24 hours long.
    const ago = Math.floor(Math.round((latest - day.start) / DAY) / 7);
    const week = weeks.get(ago) ?? { start: day.start, days: 0, by_hand: 0, saved: 0, wrong: 0 };
    for (const key of SERIES) week[key] += day[key];
    week.days += 1;
    weeks.set(ago, week);
  }
  return [...weeks.values()].slice(-MOST_WEEKS);
}

/** The score, beside the buttons that set the mode, and how it has gone week by week. */
@customElement("druthers-worth")
export class Worth extends RoomView {
  protected content() {
    const { t } = this.home;
    const weeks = weeksOf(this.room.scores);
    return html`
      <section class="card">
        <h2>${t("worth.title")}</h2>
        <div class="verdict">
          <div class="grow">${this.score()}</div>
          ${this.modes()}
        </div>
      </section>
      <section class="card">
        <h2>${t("worth.weeks")}</h2>
        ${weeks.length ? this.chart(weeks) : html`<p class="quiet">${t("worth.none")}</p>`}
      </section>
    `;
  }

  private score() {
    const { t } = this.home;
    const { mode, last_week: week } = this.room;
    const tense = mode === "act" ? "did" : "would";
    const advice = t(week.justifies_acting ? "worth.ready" : "worth.not_ready");
    return html`
      <p class="score">
        ${week.days ? t(`worth.saved.${tense}`, { ...week }) : t("worth.no_score")}
      </p>
      ${week.days ? html`<p>${t(`worth.wrong.${tense}`, { count: week.wrong })} ${mode === "act" ? "" : advice}</p>` : nothing}
      <p class="quiet">${t(`mode.${mode}`)}</p>
    `;
  }

  private modes() {
    const { home, room } = this;
    if (!room.mode_entity) return html`<p class="quiet">${home.t("worth.no_select")}</p>`;
    const set = (option: Mode) =>
      this.attempt(() =>
        home.call("select.select_option", { entity_id: room.mode_entity, option }),
      );
    const look = (mode: Mode) =>
      mode !== "act" ? "" : room.last_week.justifies_acting ? "filled" : "tonal";
    const others = (["watch", "suggest", "act"] as const).filter((mode) => mode !== room.mode);
    return html`
      <div class="row">
        ${others.map((mode) => html`<button class=${look(mode)} @click=${() => set(mode)}>${home.t(`worth.set.${mode}`)}</button>`)}
      </div>
    `;
  }

  private chart(weeks: Week[]) {
    const { t, clock } = this.home;
    const tallest = Math.max(1, ...weeks.flatMap((week) => SERIES.map((key) => week[key])));
    const label = ({ start, days }: Week) =>
      html`${clock.say(start, "date")}${days < 7 ? html`<br />${t("worth.days", { count: days })}` : nothing}`;
    const group = (week: Week) => html`
      <div>
        <div class="bars">
          ${SERIES.map((key) => html`<div class="bar ${key}" style="height: ${(100 * week[key]) / tallest}%"><span>${week[key]}</span></div>`)}
        </div>
        <p class="quiet">${label(week)}</p>
      </div>
    `;
    return html`
      <p class="quiet">${t("worth.intro")}</p>
      <div class="chart ${weeks.length > 4 ? "crowded" : ""}" aria-hidden="true">
        ${weeks.map(group)}
      </div>
      <ul class="row legend" aria-hidden="true">
        ${SERIES.map((key) => html`<li><span class="swatch ${key}"></span>${t(`worth.${key}`)}</li>`)}
      </ul>
      <details>
        <summary>${t("worth.table")}</summary>
        <table>
          <thead>
            <tr>
              <th scope="col">${t("worth.week")}</th>
              ${SERIES.map((key) => html`<th scope="col">${t(`worth.${key}`)}</th>`)}
            </tr>
          </thead>
          <tbody>
            ${weeks.map(
              (week) =>
                html`<tr>
                  <th scope="row">${label(week)}</th>
                  ${SERIES.map((key) => html`<td>${week[key]}</td>`)}
                </tr>`,
            )}
          </tbody>
        </table>
      </details>
    `;
  }

  static override styles = [
    styles,
    css`
      .verdict {
        display: flex;
        flex-wrap: wrap;
        align-items: center;
        gap: 16px;
      }
      .verdict .grow {
        display: grid;
        flex-basis: 320px;
        gap: 4px;
      }
      .score {
        font-size: 24px;
        font-weight: 500;
        line-height: 1.25;
      }
      .chart {
        display: grid;
        grid-auto-columns: minmax(0, 1fr);
        grid-auto-flow: column;
        font-size: 12px;
        text-align: center;
      }
      .bars {
        display: flex;
        align-items: flex-end;
        justify-content: center;
        gap: 2px;
        height: 200px;
        padding: 20px 8% 0;
        margin-bottom: 4px;
        border-bottom: var(--line);
      }
      .bar {
        position: relative;
        flex: 0 1 36px;
        min-height: 1px;
        border-radius: 4px 4px 0 0;
      }
      .bar span {
        position: absolute;
        inset: auto -8px 100%;
      }
      .swatch {
        width: 12px;
        height: 12px;
        border-radius: 3px;
      }
      .by_hand {
        background: var(--by-hand);
      }
      .saved {
        background: var(--by-us);
      }
      .wrong {
        background: repeating-linear-gradient(
          45deg,
          var(--error-color) 0 3px,
          var(--surface) 3px 4px
        );
      }
      @media (max-width: 600px) {
        .crowded .bar span {
          display: none;
        }
      }
    `,
  ];
}
