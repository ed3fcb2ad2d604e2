import { Task, TaskStatus } from "@lit/task";
import { mdiCheckCircleOutline } from "@mdi/js";
import { css, html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { notice } from "../parts";
import { styles } from "../styles";
import type { Outcome, Question } from "../types";
import { RoomView } from "../view";
import { iconOf } from "./choices";

/** "Which would you rather?", one question at a time. */
@customElement("druthers-teach")
export class Teach extends RoomView {
  /** Questions that were answered or skipped. Neither is asked again on this visit. */
  @state() private done: string[] = [];
  @state() private answered = 0;

  private readonly next = new Task(this, {
    args: () => [this.done],
    task: ([skip]) => this.command<{ question: Question | null }>("question", { skip }),
  });

  private get isWaiting(): boolean {
    return this.busy || this.next.status === TaskStatus.PENDING;
  }

  private async answer({ id, a, b, context }: Question, relation?: string): Promise<void> {
    if (this.isWaiting) return;
    await this.attempt(async () => {
      if (relation) {
        await this.command("answer", { a, b, context, relation });
        this.answered += 1;
      }
      this.done = [...this.done, id];
    });
  }

  protected content() {
    const { t } = this.home;
    return html`
      ${this.fetched(this.next, ({ question }) =>
        question
          ? this.question(question)
          : notice(mdiCheckCircleOutline, t("teach.none"), t("teach.none.advice")),
      )}
      <p class="quiet tally" role="status">
        ${this.answered ? t("teach.answered", { count: this.answered }) : nothing}
      </p>
    `;
  }

  private question(question: Question) {
    const { t } = this.home;
    const { daylight, phrases } = question;
    const facts =
      daylight === null ? phrases : [t(daylight ? "teach.light" : "teach.dark"), ...phrases];
    const answer = (relation?: string) => () => this.answer(question, relation);
    const side = (outcome: Outcome, relation: string) => html`
      <button class="side tonal" @click=${answer(relation)}>
        ${Object.entries(outcome).map(
          ([control, level]) =>
            html`${iconOf(control)}<span>${this.nameOf(control)}</span
              ><strong>${this.level(control, level)}</strong>`,
        )}
      </button>
    `;
    return html`
      <section
        class="card question"
        aria-busy=${this.isWaiting}
        aria-live="polite"
        aria-atomic="true"
      >
        <h2>${t("teach.title")}</h2>
        <p class="context">
          ${facts.length ? t("teach.when", { facts: this.home.list(facts) }) : t("teach.any_time")}
        </p>
        <div class="sides">${side(question.a, "better")} ${side(question.b, "worse")}</div>
        <div class="row">
          <button @click=${answer("indifferent")}>${t("teach.either")}</button>
          <button @click=${answer("incomparable")}>${t("teach.cant_say")}</button>
          <button @click=${answer()}>${t("teach.skip")}</button>
        </div>
        <p class="quiet">${t("teach.intro")}</p>
      </section>
    `;
  }

  static override styles = [
    styles,
    css`
      .question,
      .tally {
        text-align: center;
      }
      .question {
        align-items: center;
        gap: 16px;
        padding: 32px 16px 24px;
      }
      .question[aria-busy="true"] {
        opacity: 0.6;
      }
      h2 {
        font-size: 24px;
      }
      .context {
        font-size: 18px;
      }
      .sides {
        display: grid;
        grid-template-columns: 1fr 1fr;
        gap: 12px;
        width: min(100%, 520px);
      }
      .side {
        flex-direction: column;
        padding: 24px 8px;
        border-radius: 16px;
        font-size: 16px;
      }
      .side:hover {
        box-shadow: inset 0 0 0 2px var(--accent);
      }
      .side .icon {
        width: 36px;
        height: 36px;
      }
      .side strong {
        font-size: min(26px, 5.5vw);
      }
      .row {
        justify-content: center;
      }
    `,
  ];
}
