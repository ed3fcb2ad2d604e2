import { Task } from "@lit/task";
import { css, html } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { live } from "lit/directives/live.js";
import { valueOf } from "../parts";
import { styles } from "../styles";
import type { Choice, Outcome } from "../types";
import { RoomView } from "../view";

interface Verdict {
  relation: "better" | "worse" | "indifferent" | "incomparable" | "unknown";
  flips: Outcome[];
}

const differences = (one: Outcome, other: Outcome) =>
  Object.keys(other).filter((control) => one[control] !== other[control]);

/** The ranked alternatives to a choice, and the flips that lead between any two outcomes. */
@customElement("druthers-flips")
export class Flips extends RoomView {
  @property({ attribute: false }) supposing!: object;
  @property({ attribute: false }) choices!: Choice[];
  @property({ attribute: false }) alternatives!: { outcome: Outcome; degree: number }[];
  @state() private picked = { a: 0, b: 1 };

  /** The choice, its alternatives, and last the room as it is. */
  private get outcomes(): Outcome[] {
    const side = (key: "from" | "to") =>
      Object.fromEntries(this.choices.map((one) => [one.control, one[key]]));
    return [side("to"), ...this.alternatives.map(({ outcome }) => outcome), side("from")];
  }

  private place(side: "a" | "b"): number {
    return Math.min(this.picked[side], this.alternatives.length + 1);
  }

  private readonly verdict = new Task(this, {
    args: () => [this.picked, this.supposing],
    task: () => {
      const known = (side: "a" | "b") =>
        Object.fromEntries(
          Object.entries(this.outcomes[this.place(side)] ?? {}).filter(
            ([, level]) => level !== null,
          ),
        );
      return this.action<Verdict>(
        "compare_outcomes",
        { ...this.supposing, a: known("a"), b: known("b") },
        true,
      );
    },
  });

  private butFor(outcome: Outcome): string {
    const changed = differences(this.outcomes[0] ?? {}, outcome);
    return changed
      .map((control) => `${this.nameOf(control)}: ${this.level(control, outcome[control])}`)
      .join(", ");
  }

  protected content() {
    const { t } = this.home;
    return html`
      <section class="card">
        <h2>${t("flips.alternatives")}</h2>
        <p class="quiet">${t("flips.alternatives.intro")}</p>
        <ol class="items">
          ${this.alternatives.map(
            ({ outcome, degree }, at) => html`
              <li class="alternative">
                <span class="quiet">${at + 2}.</span>
                <span>${this.butFor(outcome)}</span>
                <meter value=${degree} aria-label=${t("flips.degree")}></meter>
              </li>
            `,
          )}
        </ol>
      </section>
      <section class="card">
        <h2>${t("flips.title")}</h2>
        <div class="fields">${this.picker("a")} ${this.picker("b")}</div>
        <div class="stack" aria-live="polite">
          ${this.fetched(this.verdict, (verdict) => this.proof(verdict))}
        </div>
      </section>
    `;
  }

  private picker(side: "a" | "b") {
    const { t } = this.home;
    const { outcomes } = this;
    const label = (outcome: Outcome, at: number) =>
      at === 0
        ? t("flips.choice")
        : at === outcomes.length - 1
          ? t("flips.present")
          : `${at + 1}. ${this.butFor(outcome)}`;
    const pick = (event: Event) =>
      (this.picked = { ...this.picked, [side]: Number(valueOf(event)) });
    return html`
      <label class="field">
        ${t(`flips.${side}`)}
        <select @change=${pick}>
          ${outcomes.map((outcome, at) => html`<option value=${at} .selected=${live(at === this.place(side))}>${label(outcome, at)}</option>`)}
        </select>
      </label>
    `;
  }

  private proof({ relation, flips }: Verdict) {
    // The flips run from the better outcome to the worse, and read best the other way.
    const rising = [...flips].reverse();
    const steps = rising.slice(1).flatMap((after, at) => {
      const before = rising[at] ?? {};
      return differences(before, after).map((control) => ({
        control,
        from: before[control] ?? null,
        to: after[control] ?? null,
      }));
    });
    return html`
      <p>
        <strong>${this.home.t(`relation.${relation}`)}</strong>
        ${steps.length ? this.home.t("flips.steps") : ""}
      </p>
      <ol class="steps">
        ${steps.map((step) => html`<li>${this.nameOf(step.control)}: ${this.step(step)}</li>`)}
      </ol>
    `;
  }

  static override styles = [
    styles,
    css`
      .alternative {
        display: grid;
        grid-template-columns: 20px 1fr 20%;
        align-items: center;
        gap: 8px;
      }
      meter {
        width: 100%;
      }
      meter::-webkit-meter-bar {
        border: 0;
        background: var(--divider-color);
      }
      meter::-webkit-meter-optimum-value {
        background: var(--primary-color);
      }
      meter::-moz-meter-bar {
        background: var(--primary-color);
      }
      .fields {
        grid-template-columns: repeat(auto-fit, minmax(240px, 1fr));
      }
      .steps {
        padding-inline-start: 24px;
        list-style: decimal;
      }
      .steps:not(:has(li)) {
        display: none;
      }
    `,
  ];
}
