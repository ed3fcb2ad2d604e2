import { css, html, LitElement, nothing } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { Home, type Hass } from "./home";
import { translator } from "./strings";
import { styles } from "./styles";
import { Subscription } from "./subscription";
import type { LastMove } from "./types";

interface Config {
  config_entry_id?: string;
}

const pageWords = () => translator(document.documentElement.lang || "en");

/** For the resident: what happened last, why, and one button to take it back. */
@customElement("druthers-card")
export class Card extends LitElement {
  @property({ attribute: false }) hass?: Hass;
  @state() private config: Config = {};
  @state() private home?: Home;
  /** How the last press went, and the time of the move that it was about. */
  @state() private reply?: { about: number; refusal?: string };
  private pressing = false;
  private readonly lastMove = new Subscription<LastMove>(this, "druthers/subscribe_last_move");

  static getConfigForm() {
    const selector = { config_entry: { integration: "druthers" } };
    return {
      schema: [{ name: "config_entry_id", required: true, selector }],
      computeLabel: () => pageWords()("room"),
    };
  }

  static async getStubConfig(hass: Hass): Promise<Config> {
    const message = { type: "config_entries/get", domain: "druthers" };
    const entries = await hass.connection.sendMessagePromise<{ entry_id: string }[]>(message);
    return { config_entry_id: entries[0]?.entry_id };
  }

  setConfig(config: Config): void {
    this.config = config;
  }

  getCardSize(): number {
    return 5;
  }

  protected override willUpdate(): void {
    if (!this.hass) return;
    this.home = Home.of(this.hass, this.home);
    const roomId = this.config.config_entry_id;
    if (roomId) this.lastMove.follow(this.home.connection, roomId);
    const move = this.lastMove.value?.move;
    if (move && move.time !== this.reply?.about) this.reply = undefined;
  }

  private async undo(home: Home, about: number): Promise<void> {
    // A second tap must not undo another move, or report that there is none.
    if (this.pressing || (this.reply && !this.reply.refusal)) return;
    this.pressing = true;
    try {
      await home.call("druthers.undo", { config_entry_id: this.config.config_entry_id });
      this.reply = { about };
    } catch (error) {
      this.reply = { about, refusal: (error as Error).message };
    } finally {
      this.pressing = false;
    }
  }

  private idleText({ t }: Home): string {
    const { value, failed } = this.lastMove;
    if (!this.config.config_entry_id) return t("card.no_room");
    if (!value && !failed) return t("loading");
    if (!value?.running) return t("card.stopped");
    return t(this.reply && !this.reply.refusal ? "card.undone" : "card.nothing");
  }

  protected override render() {
    const { home } = this;
    if (!home) return nothing;
    const move = this.lastMove.value?.move;
    const told = move
      ? html`
          <h2>${move.name}: ${move.level}</h2>
          ${move.deed ? html`<p>Druthers ${move.deed}.</p>` : nothing}
          <p class="quiet when">${home.clock.say(move.time)}</p>
          ${this.reply?.refusal ? html`<p class="alert">${this.reply.refusal}</p>` : nothing}
        `
      : html`<p>${this.idleText(home)}</p>`;
    const button = move?.may_undo
      ? html`<button class="filled" @click=${() => this.undo(home, move.time)}>
          ${home.t("card.undo")}
        </button>`
      : nothing;
    return html`<div class="card">
      <div class="told" role="status">${told}</div>
      ${button}
    </div>`;
  }

  static override styles = [
    styles,
    css`
      .card {
        gap: 20px;
        height: 100%;
        padding: 24px;
        font-size: 22px;
      }
      .told {
        display: grid;
        gap: 8px;
      }
      h2 {
        font-size: 32px;
        font-weight: 500;
        line-height: 1.2;
      }
      .when {
        font-size: 18px;
      }
      button {
        min-height: 72px;
        border-radius: 36px;
        font-size: 26px;
      }
    `,
  ];
}

((window as { customCards?: object[] }).customCards ??= []).push({
  type: "druthers-card",
  name: "Druthers",
  description: pageWords()("card.description"),
  preview: true,
});
