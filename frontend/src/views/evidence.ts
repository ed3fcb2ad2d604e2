import { Task } from "@lit/task";
import { css, html } from "lit";
import { customElement, property } from "lit/decorators.js";
import { styles } from "../styles";
import type { Move } from "../types";
import { RoomView } from "../view";

type Override = Move & { time: string; override: string };

/** The overrides behind one habit. */
@customElement("druthers-evidence")
export class Evidence extends RoomView {
  @property() habit!: string;

  private readonly evidence = new Task(this, {
    args: () => [this.habit, this.room.revision],
    task: ([habit]) => this.command<{ overrides: Override[] }>("evidence", { habit }),
  });

  protected content() {
    const { t } = this.home;
    return this.fetched(this.evidence, ({ overrides }) =>
      overrides.length
        ? html`<p class="quiet">${t("evidence.intro")}</p>
            <ul>
              ${overrides.map((one) => this.override(one))}
            </ul>`
        : html`<p class="quiet">${t("evidence.none")}</p>`,
    );
  }

  private override(one: Override) {
    const { t, clock } = this.home;
    const told = `${clock.say(one.time)}: ${this.step(one)}`;
    const forget = () =>
      this.confirm({
        title: t("evidence.forget"),
        text: `${told}. ${t("evidence.forget.confirm")}`,
        verb: t("forget"),
        go: () => this.perform("forget", { override: one.override }, t("forgotten")),
      });
    return html`
      <li>
        <span>${told}</span>
        <button class="danger" @click=${forget}>
          ${t("forget")}<span class="unseen">${told}</span>
        </button>
      </li>
    `;
  }

  static override styles = [
    styles,
    css`
      :host {
        margin-top: 8px;
        padding: 12px;
        border: var(--line);
        border-radius: 8px;
      }
      .stack {
        gap: 4px;
      }
      ul {
        position: relative;
        max-height: 280px;
        overflow-y: auto;
      }
      li {
        display: flex;
        align-items: center;
        justify-content: space-between;
      }
      li button {
        flex: none;
        outline-offset: -2px;
      }
    `,
  ];
}
