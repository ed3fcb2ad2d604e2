import {
  mdiAlertCircleOutline,
  mdiCogOutline,
  mdiHomePlusOutline,
  mdiMenu,
  mdiPauseCircleOutline,
} from "@mdi/js";
import { css, html, LitElement, nothing } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import { html as staticHtml, literal } from "lit/static-html.js";
import { Home, type Hass } from "./home";
import { fire, icon, loading, notice, SETTINGS, valueOf } from "./parts";
import { styles } from "./styles";
import { Subscription } from "./subscription";
import type { Overview } from "./types";
import "./views/habits";
import "./views/net";
import "./views/now";
import "./views/teach";
import "./views/timeline";
import "./views/what-if";
import "./views/worth";

const VIEWS = {
  now: literal`druthers-now`,
  habits: literal`druthers-habits`,
  timeline: literal`druthers-timeline`,
  worth: literal`druthers-worth`,
  net: literal`druthers-net`,
  "what-if": literal`druthers-what-if`,
  teach: literal`druthers-teach`,
};
type View = keyof typeof VIEWS;
const NAMES = Object.keys(VIEWS) as View[];

/** The sidebar panel, at /druthers/<view>/<room>. */
@customElement("druthers-panel")
export class Panel extends LitElement {
  @property({ attribute: false }) hass!: Hass;
  @property({ attribute: false }) route?: { path: string };
  @property({ type: Boolean }) narrow = false;
  @state() private home!: Home;
  private readonly overview = new Subscription<Overview>(this, "druthers/subscribe");

  private get view(): View {
    return NAMES.find((name) => name === this.route?.path.split("/")[1]) ?? "now";
  }

  /** The room in the address if it exists, or may yet turn out to; otherwise the first. */
  private get roomId(): string | undefined {
    const asked = this.route?.path.split("/")[2] || undefined;
    const rooms = this.overview.value?.rooms;
    return !rooms || rooms.some((room) => room.id === asked) ? asked : rooms[0]?.id;
  }

  protected override willUpdate(): void {
    this.home = Home.of(this.hass, this.home);
    this.overview.follow(this.home.connection, this.roomId);
  }

  private address(view: View, roomId = this.roomId): string {
    return `/druthers/${view}/${roomId ?? ""}`;
  }

  private chooseRoom(event: Event): void {
    history.pushState(null, "", this.address(this.view, valueOf(event)));
    fire(window, "location-changed", { replace: false });
  }

  protected override render() {
    const { t } = this.home;
    const hasMenu = this.narrow || this.hass.dockedSidebar === "always_hidden";
    const menu = html`
      <button class="round" aria-label=${t("menu")} @click=${() => fire(this, "hass-toggle-menu")}>
        ${icon(mdiMenu)}
      </button>
    `;
    return html`
      <header>
        <div class="bar">
          ${hasMenu ? menu : nothing}
          <h1>Druthers</h1>
          ${this.roomPicker()}
          <a
            class="button round"
            href=${SETTINGS}
            aria-label=${t("settings")}
            title=${t("settings")}
          >
            ${icon(mdiCogOutline)}
          </a>
        </div>
        <nav aria-label=${t("views")}>
          ${NAMES.map(
            (name) => html`
              <a href=${this.address(name)} aria-current=${name === this.view ? "page" : nothing}>
                ${t(`view.${name}`)}
              </a>
            `,
          )}
        </nav>
      </header>
      <main>${this.page()}</main>
    `;
  }

  private roomPicker() {
    const rooms = this.overview.value?.rooms ?? [];
    if (rooms.length < 2) return html`<span class="room">${rooms[0]?.name}</span>`;
    return html`
      <select class="room" aria-label=${this.home.t("room")} @change=${this.chooseRoom}>
        ${rooms.map(({ id, name }) => html`<option value=${id} .selected=${id === this.roomId}>${name}</option>`)}
      </select>
    `;
  }

  private page() {
    const { home, overview } = this;
    const { t } = home;
    const settings = html`<a class="button filled" href=${SETTINGS}>${t("open_settings")}</a>`;
    if (overview.failed) return notice(mdiAlertCircleOutline, t("error.title"), t("error.absent"));
    if (!overview.value) return loading(home);
    const { rooms, room, asked } = overview.value;
    if (!rooms.length)
      return notice(mdiHomePlusOutline, t("no_rooms"), t("no_rooms.advice"), settings);
    if (asked !== this.roomId) return loading(home);
    if (!room) return notice(mdiPauseCircleOutline, t("stopped"), t("stopped.advice"), settings);
    const tag = VIEWS[this.view];
    return keyed(room.id, staticHtml`<${tag} .home=${home} .room=${room}></${tag}>`);
  }

  static override styles = [
    styles,
    css`
      :host {
        min-height: 100vh;
        background: var(--primary-background-color);
      }
      header {
        position: sticky;
        top: 0;
        z-index: 2;
        border-bottom: var(--line);
        background: var(--app-header-background-color);
        color: var(--app-header-text-color);
      }
      .bar {
        display: flex;
        align-items: center;
        gap: 4px;
        height: var(--header-height, 56px);
        padding: 0 8px;
      }
      h1 {
        flex: 1 0 auto;
        margin: 0 8px;
        font-size: 20px;
        font-weight: 400;
      }
      .room {
        width: auto;
        max-width: 260px;
        height: auto;
        overflow: hidden;
        font-size: 16px;
        text-overflow: ellipsis;
        white-space: nowrap;
      }
      select.room {
        height: 40px;
      }
      .round {
        flex: none;
        width: 44px;
        height: 44px;
        padding: 0;
        border-radius: 50%;
        color: inherit;
      }
      nav {
        display: flex;
        flex-wrap: wrap;
        justify-content: center;
      }
      nav a {
        flex: none;
        padding: 12px 16px 10px;
        border-bottom: 2px solid transparent;
        color: inherit;
        text-decoration: none;
      }
      nav a:focus-visible {
        outline-offset: -4px;
      }
      nav a[aria-current] {
        border-color: var(--primary-color);
        font-weight: 500;
      }
      main {
        max-width: 960px;
        margin: 0 auto;
        padding: 16px 16px 48px;
      }
      @media (max-width: 600px) {
        header {
          position: static;
        }
        main {
          padding: 8px 8px 48px;
        }
        nav a {
          padding-inline: 13px;
        }
      }
    `,
  ];
}
