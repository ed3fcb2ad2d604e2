import { mdiSproutOutline } from "@mdi/js";
import { css, html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { repeat } from "lit/directives/repeat.js";
import { notice, SETTINGS } from "../parts";
import { styles } from "../styles";
import type { Habit } from "../types";
import { RoomView } from "../view";
import { iconOf } from "./choices";
import "./evidence";
import "./habit-editor";

/** What has been learned, what is still unsure, and what has been stated. */
@customElement("druthers-habits")
export class Habits extends RoomView {
  @state() private editing?: Habit;
  @state() private opened?: string;

  protected content() {
    const { home, room } = this;
    const { t } = home;
    const learn = html`
      <button class="tonal" @click=${() => this.perform("learn", {}, t("habits.learned"))}>
        ${t(this.busy ? "working" : "habits.learn")}
      </button>
    `;
    const intro = room.habits.length
      ? html`<div class="row">
          <p class="grow quiet">${t("habits.intro")}</p>
          ${learn}
        </div>`
      : notice(mdiSproutOutline, t("habits.none"), t("habits.none.advice"), learn);
    const editor = html`
      <druthers-habit-editor
        .home=${home}
        .room=${room}
        .habit=${this.editing}
        @closed=${() => (this.editing = undefined)}
      ></druthers-habit-editor>
    `;
    return html`
      ${intro}
      ${room.controls.map(({ id, name }) =>
        this.group(
          html`${iconOf(id)}${name}`,
          room.habits.filter((habit) => habit.control === id),
        ),
      )}
      ${this.group(t("hunches.title"), room.hunches, t("hunches.intro"))} ${this.stated()}
      ${this.editing ? editor : nothing}
    `;
  }

  private group(title: unknown, habits: Habit[], intro?: string) {
    if (!habits.length) return nothing;
    return html`
      <section class="card">
        <h2 class="row">${title}</h2>
        ${intro ? html`<p class="quiet">${intro}</p>` : nothing}
        <ul class="items">
          ${repeat(
            habits,
            ({ id }) => id,
            (habit) => this.habit(habit),
          )}
        </ul>
      </section>
    `;
  }

  private record({ record, seen }: Habit): string {
    const { t } = this.home;
    if (seen) return t("hunches.seen", seen);
    if (!record.overrides && !record.kept && record.evidence) return t("record.taught");
    const counts = (["overrides", "days", "kept", "undone"] as const).filter((key) => record[key]);
    return counts.map((key) => t(`record.${key}`, { count: record[key] })).join(" · ");
  }

  private habit(habit: Habit) {
    const { t } = this.home;
    const { id, sentence } = habit;
    const isOpen = this.opened === id;
    const forget = () =>
      this.confirm({
        title: t("habits.forget"),
        text: `${sentence} ${t("habits.forget.confirm")}`,
        verb: t("forget"),
        go: () => this.perform("forget", { habit: id }, t("forgotten")),
      });
    const evidence = html`<druthers-evidence
      .home=${this.home}
      .room=${this.room}
      .habit=${id}
    ></druthers-evidence>`;
    return html`
      <li>
        <div class="row">
          <div class="grow">
            <p class="sentence" id="h${id}">${sentence}</p>
            <p class="quiet">
              ${this.record(habit)}
              ${habit.suspended ? html`<span class="tag warn">${t("habits.suspended")}</span>` : nothing}
            </p>
          </div>
          <div class="verbs" role="group" aria-labelledby="h${id}">
            <button aria-expanded=${isOpen} @click=${() => (this.opened = isOpen ? undefined : id)}>
              ${t("habits.why")}
            </button>
            <button @click=${() => this.perform("pin", { habit: id }, t("habits.pinned"))}>
              ${t("habits.pin")}
            </button>
            <button @click=${() => (this.editing = habit)}>${t("habits.edit")}</button>
            <button class="danger" @click=${forget}>${t("forget")}</button>
          </div>
        </div>
        ${isOpen ? evidence : nothing}
      </li>
    `;
  }

  private stated() {
    const { t } = this.home;
    if (!this.room.preferences.length) return nothing;
    return html`
      <section class="card">
        <h2>${t("stated.title")}</h2>
        <p class="quiet">${t("stated.intro")} <a href=${SETTINGS}>${t("open_settings")}</a></p>
        <ul class="items">
          ${this.room.preferences.map((sentence) => html`<li class="sentence">${sentence}</li>`)}
        </ul>
      </section>
    `;
  }

  static override styles = [
    styles,
    css`
      h2 .icon {
        color: var(--accent);
      }
      .sentence {
        font-size: 16px;
      }
      .grow {
        flex-basis: 320px;
      }
      .verbs {
        display: flex;
        flex-wrap: wrap;
        margin-inline: -10px;
      }
      .verbs button {
        padding: 0 10px;
      }
      .items .row {
        gap: 0 24px;
      }
    `,
  ];
}
