import { Task } from "@lit/task";
import { mdiChevronLeft, mdiChevronRight } from "@mdi/js";
import { css, html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { icon } from "../parts";
import { styles } from "../styles";
import type { Change, Span, Timeline } from "../types";
import { RoomView } from "../view";
import "./changes";
import { MARKED, sampleMark, track, trackStyles } from "./track";

const MINUTE = 60;
const SHORTEST_DRAG = 6; // pixels
const PARTS_OF_A_DAY = 4;

/** A week of each control's levels. A day can be enlarged, and a span selected. */
@customElement("druthers-timeline")
export class TimelineView extends RoomView {
  @state() private weeksAgo = 0;
  @state() private day?: number;
  @state() private selection?: Span;
  private dragFrom?: { x: number; time: number };

  private readonly timeline = new Task(this, {
    args: () => [this.weeksAgo, this.room.revision],
    task: ([weeks_ago]) => this.command<Timeline>("timeline", { weeks_ago }),
  });

  protected content() {
    return this.fetched(this.timeline, (timeline) => {
      const { midnights } = timeline;
      const [first, last] =
        this.day === undefined ? [0, midnights.length - 1] : [this.day, this.day + 1];
      const shown: Span = [midnights[first] ?? 0, midnights[last] ?? 0];
      return html`
        <section class="card">
          ${this.heading(timeline)} ${this.tracks(timeline, shown)} ${this.legend()}
        </section>
        <druthers-changes
          .home=${this.home}
          .room=${this.room}
          .timeline=${timeline}
          .span=${this.selection ?? shown}
          .selected=${this.selection !== undefined}
          @span-selected=${(event: CustomEvent<Span | null>) => (this.selection = event.detail ?? undefined)}
        ></druthers-changes>
      `;
    });
  }

  private show(weeksAgo: number, day?: number): void {
    [this.weeksAgo, this.day, this.selection] = [weeksAgo, day, undefined];
  }

  private heading({ midnights, has_earlier }: Timeline) {
    const { t, clock } = this.home;
    const days = midnights.slice(0, -1);
    const title =
      this.day === undefined
        ? `${clock.say(days[0] ?? 0, "date")} – ${clock.say(days.at(-1) ?? 0, "date")}`
        : clock.say(days[this.day] ?? 0, "day");
    const dayButton = (midnight: number, day: number) => html`
      <button
        class=${day === this.day ? "filled" : ""}
        aria-pressed=${day === this.day}
        @click=${() => this.show(this.weeksAgo, day === this.day ? undefined : day)}
      >
        ${clock.say(midnight, "weekday")}
      </button>
    `;
    return html`
      <div class="heading">
        <h2 aria-live="polite">${title}</h2>
        <button
          aria-label=${t("timeline.earlier")}
          ?disabled=${!has_earlier}
          @click=${() => this.show(this.weeksAgo + 1)}
        >
          ${icon(mdiChevronLeft)}
        </button>
        <button
          aria-label=${t("timeline.later")}
          ?disabled=${!this.weeksAgo}
          @click=${() => this.show(this.weeksAgo - 1)}
        >
          ${icon(mdiChevronRight)}
        </button>
      </div>
      <p class="quiet">${t("timeline.intro")}</p>
      <div class="columns days">${days.map(dayButton)}</div>
    `;
  }

  private tracks({ tracks, midnights, end, gaps }: Timeline, shown: Span) {
    const part = (shown[1] - shown[0]) / PARTS_OF_A_DAY;
    const hours = Array.from({ length: PARTS_OF_A_DAY + 1 }, (_, at) => shown[0] + at * part);
    const frame = {
      shown,
      end,
      gaps,
      selection: this.selection,
      ticks: this.day === undefined ? midnights : hours,
    };
    const scale = html`
      <div class="columns quiet" aria-hidden="true">
        ${hours.slice(0, -1).map((time) => html`<span>${this.home.clock.say(time, "time")}</span>`)}
      </div>
    `;
    return html`
      ${this.day === undefined ? nothing : scale}
      <div
        class="tracks"
        @pointerdown=${(event: PointerEvent) => this.beginDrag(event, shown)}
        @pointermove=${(event: PointerEvent) => this.drag(event, shown)}
        @lostpointercapture=${() => (this.dragFrom = undefined)}
      >
        ${this.room.controls.map(
          ({ id, name }) => html`
            <div>
              <div class="row">
                <h3>${name}</h3>
                <span class="quiet">${this.range(id, tracks[id] ?? [])}</span>
              </div>
              ${track(tracks[id] ?? [], frame)}
            </div>
          `,
        )}
      </div>
    `;
  }

  /** Say which levels the bottom and the top of a track stand for. */
  private range(control: string, changes: Change[]): string {
    const drawn = changes.filter(({ height }) => height !== null);
    drawn.sort((one, other) => (one.height ?? 0) - (other.height ?? 0));
    const [low, high] = [drawn[0], drawn.at(-1)].map((one) => this.level(control, one?.to));
    return low === high ? (low ?? "") : this.home.t("timeline.range", { low, high });
  }

  private legend() {
    const { t } = this.home;
    return html`
      <ul class="row legend">
        ${[...MARKED].reverse().map((origin) => html`<li>${sampleMark(origin)}${t(`legend.${origin}`)}</li>`)}
        <li>
          <svg width="12" height="12" aria-hidden="true">
            <rect class="gap" width="12" height="12"></rect></svg
          >${t("legend.gap")}
        </li>
      </ul>
    `;
  }

  private timeAt(event: PointerEvent, [start, end]: Span): number {
    const { left, width } = (event.currentTarget as Element).getBoundingClientRect();
    const share = Math.min(Math.max((event.clientX - left) / width, 0), 1);
    return Math.round((start + share * (end - start)) / MINUTE) * MINUTE;
  }

  private beginDrag(event: PointerEvent, shown: Span): void {
    if (event.button) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    this.dragFrom = { x: event.clientX, time: this.timeAt(event, shown) };
  }

  private drag(event: PointerEvent, shown: Span): void {
    if (!this.dragFrom || Math.abs(event.clientX - this.dragFrom.x) < SHORTEST_DRAG) return;
    const ends = [this.dragFrom.time, this.timeAt(event, shown)];
    this.selection = [Math.min(...ends), Math.max(...ends)];
  }

  static override styles = [
    styles,
    trackStyles,
    css`
      .heading {
        display: grid;
        grid-template-columns: 1fr 44px 44px;
        align-items: center;
      }
      .heading button,
      .days button {
        padding: 0;
      }
      .columns {
        display: grid;
        grid-auto-columns: 1fr;
        grid-auto-flow: column;
      }
      .tracks {
        display: grid;
        gap: 12px;
        cursor: col-resize;
        touch-action: pan-y;
        user-select: none;
      }
    `,
  ];
}
