import { Task } from "@lit/task";
import { css, html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { live } from "lit/directives/live.js";
import { valueOf } from "../parts";
import { styles } from "../styles";
import type { Choice, Outcome, Source } from "../types";
import { RoomView } from "../view";
import { choiceList, choiceStyles } from "./choices";
import "./flips";

const ALTERNATIVES = 5;

interface Answer {
  choices: Choice[];
  alternatives: { outcome: Outcome; degree: number }[];
}

/** The choice in a supposed context, and what it beat. Nothing here moves a device. */
@customElement("druthers-what-if")
export class WhatIf extends RoomView {
  @state() private assume: Record<string, string> = {};
  @state() private at = "";

  private readonly sources = new Task(this, {
    args: () => [this.room],
    task: () => this.command<{ sources: Source[] }>("sources"),
  });

  private readonly answer = new Task(this, {
    args: () => [this.assume, this.at, this.room] as const,
    task: async ([assume, at]) => {
      // With a time it is always a what-if, which ignores holds and can never be applied.
      const { clock } = this.home;
      const supposing = { assume, at: at || clock.toField(Date.now() / 1000) };
      const fields = { ...supposing, apply: false, alternatives: ALTERNATIVES };
      return { supposing, ...(await this.action<Answer>("choose_preferred_state", fields, true)) };
    },
  });

  protected content() {
    const { home, room } = this;
    const { t } = home;
    const reset = () => ([this.assume, this.at] = [{}, ""]);
    return html`
      <section class="card">
        <div class="row">
          <div class="grow">
            <h2>${t("what_if.title")}</h2>
            <p class="quiet">${t("what_if.intro")}</p>
          </div>
          <button class="flush" @click=${reset}>${t("what_if.reset")}</button>
        </div>
        ${this.fetched(
          this.sources,
          ({ sources }) => html`
            <div class="fields">
              <label class="field">
                ${t("what_if.time")}
                <input
                  type="time"
                  .value=${this.at}
                  @change=${(event: Event) => (this.at = valueOf(event))}
                />
              </label>
              ${sources.map((source) => this.field(source))}
            </div>
          `,
        )}
      </section>
      ${this.fetched(
        this.answer,
        ({ choices, alternatives, supposing }) => html`
          <section class="card" aria-live="polite">
            <h2>${t("what_if.choice")}</h2>
            ${choiceList(home, room, choices)}
          </section>
          ${
            alternatives.length
              ? html`<druthers-flips
                  .home=${home}
                  .room=${room}
                  .supposing=${supposing}
                  .choices=${choices}
                  .alternatives=${alternatives}
                ></druthers-flips>`
              : nothing
          }
        `,
      )}
    `;
  }

  private field({ source, name, now, unit, options }: Source) {
    const asNow = this.home.t("what_if.as_now", { now });
    const assumed = this.assume[source] ?? "";
    const set = (event: Event) => {
      const { [source]: _, ...others } = this.assume;
      this.assume = valueOf(event) ? { ...others, [source]: valueOf(event) } : others;
    };
    const input = options.length
      ? html`
          <select @change=${set}>
            ${[{ value: "", text: asNow }, ...options].map(
              ({ value, text }) =>
                html`<option value=${value} .selected=${live(value === assumed)}>${text}</option>`,
            )}
          </select>
        `
      : html`<input
          type="number"
          step="any"
          placeholder=${asNow}
          .value=${assumed}
          @change=${set}
        />`;
    return html`<label class="field">${name}${unit ? ` (${unit})` : ""} ${input}</label>`;
  }

  static override styles = [
    styles,
    choiceStyles,
    css`
      .fields {
        grid-template-columns: repeat(auto-fill, minmax(min(200px, 45%), 1fr));
        align-items: end;
      }
      input::placeholder {
        color: var(--quiet);
      }
    `,
  ];
}
