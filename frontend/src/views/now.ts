import { html, nothing } from "lit";
import { customElement } from "lit/decorators.js";
import { SETTINGS } from "../parts";
import { styles } from "../styles";
import type { Choice, Limit } from "../types";
import { RoomView } from "../view";
import { choiceList, choiceStyles } from "./choices";

/** Each control's preferred level, with the holds, limits and suggestions of this moment. */
@customElement("druthers-now")
export class Now extends RoomView {
  static override styles = [styles, choiceStyles];

  protected content() {
    const { home, room } = this;
    const { t } = home;
    const problems = room.learning ? room.problems : [...room.problems, t("now.paused")];
    const apply = html`
      <button class="tonal" @click=${() => this.perform("choose_preferred_state", {})}>
        ${t("now.apply")}
      </button>
    `;
    return html`
      ${problems.map((problem) => html`<p class="alert" role="status">${problem}</p>`)}
      ${this.suggestions()}
      <section class="card">
        <div class="row">
          <div class="grow">
            <h2>${t("now.title")}</h2>
            <p class="quiet">${t(`mode.${room.mode}`)}</p>
          </div>
          ${room.choices.some((choice) => choice.from !== choice.to) ? apply : nothing}
        </div>
        ${
          room.choices.length
            ? choiceList(home, room, room.choices, (choice) => this.hold(choice))
            : html`<p>${t("now.starting")}</p>`
        }
      </section>
      <section class="card">
        <h2>${t("limits.title")}</h2>
        ${
          room.limits.length
            ? html`<ul class="items">
                ${room.limits.map((limit) => this.limit(limit))}
              </ul>`
            : html`<p class="quiet">
                ${t("limits.none")} <a href=${SETTINGS}>${t("open_settings")}</a>
              </p>`
        }
      </section>
    `;
  }

  private suggestions() {
    const { t } = this.home;
    if (!this.room.suggestions.length) return nothing;
    const answer = (suggestion: string, accept: boolean) => () =>
      this.perform("answer_suggestion", { suggestion, accept });
    return html`
      <section class="card">
        <h2>${t("suggestions.title")}</h2>
        <ul class="items">
          ${this.room.suggestions.map(
            ({ suggestion, message }) => html`
              <li class="row">
                <p class="grow" id="s${suggestion}">${message}</p>
                <div class="row" role="group" aria-labelledby="s${suggestion}">
                  <button class="filled" @click=${answer(suggestion, true)}>
                    ${t("suggestions.accept")}
                  </button>
                  <button @click=${answer(suggestion, false)}>${t("suggestions.decline")}</button>
                </div>
              </li>
            `,
          )}
        </ul>
      </section>
    `;
  }

  private hold({ control, held_until }: Choice) {
    const { t, clock } = this.home;
    if (!held_until) return nothing;
    return html`
      <div class="row">
        <span>${t("hold.until", { time: clock.say(held_until, "soon") })}</span>
        <button class="flush" @click=${() => this.perform("release_hold", { controls: [control] })}>
          ${t("hold.release")}<span class="unseen">${this.nameOf(control)}</span>
        </button>
      </div>
    `;
  }

  private limit({ name, sentence, in_force, suspended_until }: Limit) {
    const { t, clock } = this.home;
    const suspend = (hours: number) =>
      this.perform("suspend_limit", { limit: name, duration: { hours } });
    const ask = () =>
      this.confirm({
        title: t("limits.suspend"),
        text: t("limits.suspend.confirm", { name }),
        verb: t("limits.suspend.verb"),
        go: () => suspend(1),
      });
    const [tint, status] = suspended_until
      ? ["warn", t("limits.suspended", { time: clock.say(suspended_until) })]
      : in_force
        ? ["good", t("limits.in_force")]
        : ["", t("limits.idle")];
    return html`
      <li class="row">
        <div class="grow">
          <div class="row">
            <h3>${name}</h3>
            <span class="tag ${tint}">${status}</span>
          </div>
          <p class="quiet">${sentence}</p>
        </div>
        <button class="flush" @click=${suspended_until ? () => suspend(0) : ask}>
          ${t(suspended_until ? "limits.resume" : "limits.suspend")}<span class="unseen"
            >${name}</span
          >
        </button>
      </li>
    `;
  }
}
