import { TaskStatus, type Task } from "@lit/task";
import { html, LitElement, nothing, type CSSResultGroup, type TemplateResult } from "lit";
import { property, state } from "lit/decorators.js";
import type { Home } from "./home";
import { closeDialog, dialog, failure, loading, toast } from "./parts";
import { styles } from "./styles";
import type { Control, Level, Move, Room } from "./types";

interface Doubt {
  title: string;
  text: string;
  verb: string;
  go: () => unknown;
}

/** A part of the panel that shows one room, and can act on it. */
export abstract class RoomView extends LitElement {
  static override styles: CSSResultGroup = styles;

  @property({ attribute: false }) home!: Home;
  @property({ attribute: false }) room!: Room;
  @property({ type: Boolean, reflect: true }) busy = false;
  @state() private doubt?: Doubt;

  protected abstract content(): unknown;

  protected override render(): TemplateResult {
    return html`<div class="stack">${this.content()}</div>
      ${this.confirmation()}`;
  }

  protected command<T>(name: string, fields: object = {}): Promise<T> {
    return this.home.send(`druthers/${name}`, { config_entry_id: this.room.id, ...fields });
  }

  protected action<T>(name: string, fields: object, returns = false): Promise<T> {
    const data = { config_entry_id: this.room.id, ...fields };
    return this.home.call(`druthers.${name}`, data, { returns });
  }

  /** Do one thing at a time, and say how it went. Buttons stay enabled, so they keep the focus. */
  protected async attempt(work: () => Promise<unknown>, done?: string): Promise<void> {
    if (this.busy) return;
    this.busy = true;
    try {
      await work();
      if (done) toast(done);
    } catch (error) {
      toast((error as Error).message, { duration: 10_000, dismissable: true });
    } finally {
      this.busy = false;
    }
  }

  protected perform(name: string, fields: object, done?: string): Promise<void> {
    return this.attempt(() => this.action(name, fields), done);
  }

  /** Ask before something that cannot be taken back. */
  protected confirm(doubt: Doubt): void {
    this.doubt = doubt;
  }

  private confirmation(): unknown {
    if (!this.doubt) return nothing;
    const { title, text, verb, go } = this.doubt;
    const body = html`
      <p>${text}</p>
      <div class="row buttons" @click=${closeDialog}>
        <button>${this.home.t("cancel")}</button>
        <button class="filled" @click=${go}>${verb}</button>
      </div>
    `;
    return dialog(title, body, () => (this.doubt = undefined));
  }

  /** Show what a task has fetched. The last result stays in place while the next is on its way. */
  protected fetched<A extends readonly unknown[], T>(
    task: Task<A, T>,
    show: (value: T) => unknown,
  ): unknown {
    if (task.status === TaskStatus.ERROR) return failure(this.home, task.error, () => task.run());
    return task.value === undefined ? loading(this.home) : show(task.value);
  }

  protected control(id: string): Control | undefined {
    return this.room.controls.find((control) => control.id === id);
  }

  protected nameOf(id: string): string {
    return this.control(id)?.name ?? id;
  }

  protected level(id: string, level: Level | null | undefined): string {
    return this.home.level(this.control(id), level);
  }

  protected step({ control, from, to }: Move): string {
    return `${this.level(control, from)} → ${this.level(control, to)}`;
  }
}
