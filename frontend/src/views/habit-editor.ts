import { css, html, nothing } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { closeDialog, dialog, fire, toast, valueOf } from "../parts";
import { styles } from "../styles";
import type { Habit, Level, Test } from "../types";
import { RoomView } from "../view";

const BOUNDS = { above: "number", below: "number", after: "time", before: "time" } as const;
type Bound = keyof typeof BOUNDS;
const A_NUMBER = "";

const boundsOf = (test: Test) =>
  (Object.keys(BOUNDS) as Bound[]).filter((bound) => bound in (test.not ?? test));

/** Changes a habit's level, thresholds and times, or drops tests. The result is a stated preference. */
@customElement("druthers-habit-editor")
export class HabitEditor extends RoomView {
  @property({ attribute: false }) habit!: Habit;
  @state() private chosen?: string;
  @state() private error?: string;

  private get best(): Level {
    return this.habit.order.flat()[0] ?? "";
  }

  private edited(form: FormData) {
    const { control, when, order } = this.habit;
    const tests = when.flatMap((test, place) => {
      const bounds = boundsOf(test).map((bound) => {
        const text = form.get(`${bound}${place}`);
        return [bound, BOUNDS[bound] === "number" ? Number(text) : text];
      });
      const changed = { ...(test.not ?? test), ...Object.fromEntries(bounds) };
      return form.has(`keep${place}`) ? [test.not ? { not: changed } : changed] : [];
    });
    const level = form.has("number") ? Number(form.get("number")) : form.get("level");
    return {
      control,
      when: tests.length ? tests : undefined,
      order: level === this.best ? order : [level],
    };
  }

  private async save(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const form = event.target as HTMLFormElement;
    const preference = this.edited(new FormData(form));
    await this.attempt(async () => {
      try {
        await this.command("edit_habit", { habit: this.habit.id, preference });
        toast(this.home.t("habits.pinned"));
        form.closest("dialog")?.close();
      } catch (error) {
        // A toast would lie behind the dialog.
        this.error = (error as Error).message;
      }
    });
  }

  protected content() {
    const { t } = this.home;
    const body = html`
      <form class="stack" @submit=${this.save}>
        <p class="quiet">${t("editor.intro")}</p>
        <div class="pair">${this.levelFields()}</div>
        ${this.habit.when.length ? html`<h3>${t("editor.when")}</h3>` : nothing}
        ${this.habit.when.map((test, place) => this.testFields(test, place))}
        ${this.error ? html`<p class="alert" role="alert">${this.error}</p>` : nothing}
        <div class="row buttons">
          <button type="button" @click=${closeDialog}>${t("cancel")}</button>
          <button class="filled">${t("editor.save")}</button>
        </div>
      </form>
    `;
    return dialog(t("editor.title"), body, () => fire(this, "closed"));
  }

  private levelFields() {
    const { t } = this.home;
    const { options = [], scale, name } = this.control(this.habit.control) ?? {};
    const chosen = this.chosen ?? (typeof this.best === "number" ? A_NUMBER : this.best);
    const all = scale ? [...options, { value: A_NUMBER, text: t("editor.exact") }] : options;
    const number = html`
      <label class="field">
        ${t("editor.level")} ${scale?.unit ? `(${scale.unit})` : ""}
        <input
          name="number"
          type="number"
          required
          step="any"
          min=${scale?.low ?? nothing}
          max=${scale?.high ?? nothing}
          value=${typeof this.best === "number" ? this.best : nothing}
        />
      </label>
    `;
    return html`
      <label class="field">
        ${name}
        <select name="level" @change=${(event: Event) => (this.chosen = valueOf(event))}>
          ${all.map(({ value, text }) => html`<option value=${value} ?selected=${value === chosen}>${text}</option>`)}
        </select>
      </label>
      ${chosen === A_NUMBER ? number : nothing}
    `;
  }

  private testFields(test: Test, place: number) {
    const field = (bound: Bound) => html`
      <label class="field">
        ${this.home.t(`editor.${bound}`)}
        <input
          name="${bound}${place}"
          type=${BOUNDS[bound]}
          required
          step="any"
          value=${(test.not ?? test)[bound] ?? ""}
        />
      </label>
    `;
    return html`
      <div class="test" role="group" aria-labelledby="test${place}">
        <label class="keep" id="test${place}">
          <input type="checkbox" name="keep${place}" checked />${this.habit.phrases[place]}
        </label>
        <div class="pair">${boundsOf(test).map(field)}</div>
      </div>
    `;
  }

  static override styles = [
    styles,
    css`
      .pair {
        display: grid;
        grid-template-columns: repeat(auto-fit, minmax(110px, 1fr));
        gap: 12px;
      }
      .keep {
        display: flex;
        align-items: center;
        gap: 12px;
        min-height: 28px;
      }
      .test .pair {
        margin-inline-start: 32px;
      }
      .test:has([type="checkbox"]:not(:checked)) .pair {
        display: none;
      }
    `,
  ];
}
