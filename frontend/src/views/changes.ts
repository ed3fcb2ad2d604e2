import { css, html, nothing } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { repeat } from "lit/directives/repeat.js";
import { fire, valueOf } from "../parts";
import { styles } from "../styles";
import type { Change, Span, Timeline } from "../types";
import { RoomView } from "../view";
import { isMove, sampleMark, trackStyles } from "./track";

const PAGE = 15;

/** The changes in a span, in words. Here a span is typed or forgotten, and a change relabelled. */
@customElement("druthers-changes")
export class Changes extends RoomView {
  @property({ attribute: false }) timeline!: Timeline;
  @property({ attribute: false }) span!: Span;
  @property({ type: Boolean }) selected = false;
  @state() private most = PAGE;

  protected content() {
    const { t } = this.home;
    const [start, end] = this.span;
    const { midnights } = this.timeline;
    // A typed span may reach past the one week that is loaded, and forgetting takes all of it.
    const isPartial = start < Math.min(...midnights) || end > Math.max(...midnights);
    const changes = Object.entries(this.timeline.tracks)
      .flatMap(([control, own]) =>
        own
          .filter((one) => isMove(one) && one.time >= start && one.time <= end)
          .map((one) => ({ ...one, control })),
      )
      .sort((one, other) => other.time - one.time);
    const buttons = html`
      <div class="row">
        <button class="tonal" ?disabled=${start >= end} @click=${this.forget}>
          ${t("changes.forget")}
        </button>
        <button @click=${() => fire(this, "span-selected")}>${t("changes.clear")}</button>
      </div>
    `;
    const none = isPartial ? nothing : html`<p class="quiet">${t("changes.none")}</p>`;
    const more = html`<button @click=${() => (this.most += 4 * PAGE)}>
      ${t("changes.more")}
    </button>`;
    return html`
      <section class="card">
        <h2>
          ${t(isPartial ? "changes.title.partial" : "changes.title", { count: changes.length })}
        </h2>
        <div class="fields">${this.field(0)} ${this.field(1)}</div>
        ${isPartial ? html`<p class="alert" role="status">${t("changes.partial")}</p>` : nothing}
        ${this.selected ? buttons : nothing}
        ${
          changes.length
            ? html`<ul class="items">
                ${repeat(
                  changes.slice(0, this.most),
                  ({ id }) => id,
                  (one) => this.change(one),
                )}
              </ul>`
            : none
        }
        ${changes.length > this.most ? more : nothing}
      </section>
    `;
  }

  private field(side: 0 | 1) {
    const { t, clock } = this.home;
    const typed = (event: Event) => {
      const span: Span = [...this.span];
      span[side] = clock.fromField(valueOf(event));
      if (span[side] > 0) fire(this, "span-selected", span);
    };
    return html`
      <label class="field">
        ${t(side ? "changes.to" : "changes.from")}
        <input type="datetime-local" .value=${clock.toField(this.span[side])} @change=${typed} />
      </label>
    `;
  }

  private forget(): void {
    const { t, clock } = this.home;
    const [start, end] = this.span.map((time) => new Date(time * 1000).toISOString());
    this.confirm({
      title: t("changes.forget"),
      text: t("changes.forget.confirm", {
        start: clock.say(this.span[0]),
        end: clock.say(this.span[1]),
      }),
      verb: t("forget"),
      go: () =>
        this.attempt(async () => {
          await this.action("forget", { start, end });
          fire(this, "span-selected");
        }, t("forgotten")),
    });
  }

  private change(change: Change & { control: string }) {
    const { t, clock } = this.home;
    const { id, origin, by } = change;
    const as = origin === "person" ? "machine" : "person";
    const relabel = html`
      <button
        class="flush"
        aria-describedby="c${id}"
        @click=${() => this.perform("relabel", { change: id, as }, t("changes.relabelled"))}
      >
        ${t(`changes.as.${as}`)}
      </button>
    `;
    return html`
      <li>
        ${sampleMark(origin)}
        <div class="row">
          <div class="grow" id="c${id}">
            <p>${this.nameOf(change.control)}: ${this.step(change)}</p>
            <p class="quiet">
              ${clock.say(change.time)} · ${t(`origin.${origin}`)} ${by ? `(${by})` : ""}
            </p>
          </div>
          ${origin === "druthers" ? nothing : relabel}
        </div>
      </li>
    `;
  }

  static override styles = [
    styles,
    trackStyles,
    css`
      .items > li {
        display: grid;
        grid-template-columns: 12px 1fr;
        gap: 12px;
        padding: 8px 0;
      }
      .sample {
        margin-top: 4px;
      }
      .fields {
        grid-template-columns: repeat(auto-fill, minmax(240px, 1fr));
      }
    `,
  ];
}
