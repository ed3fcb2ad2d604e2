import { mdiAlertCircleOutline } from "@mdi/js";
import { html, nothing, type TemplateResult } from "lit";
import { ref } from "lit/directives/ref.js";
import type { Home } from "./home";

export const SETTINGS = "/config/integrations/integration/druthers";

export const icon = (path: string) =>
  html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${path}></path></svg>`;

/** A card that stands in for content, and says what to do about it. */
export const notice = (path: string, title: string, advice: string, way: unknown = nothing) => html`
  <section class="card notice">
    ${icon(path)}
    <h2>${title}</h2>
    <p class="quiet">${advice}</p>
    ${way}
  </section>
`;

export const loading = ({ t }: Home) =>
  html`<p class="card notice quiet" role="status">${t("loading")}</p>`;

export const failure = ({ t }: Home, error: unknown, retry: () => void) => html`
  <div role="alert">
    ${notice(
      mdiAlertCircleOutline,
      t("error.title"),
      (error as Error).message,
      html`<button class="tonal" @click=${retry}>${t("retry")}</button
        ><a class="button" href="/config/repairs">${t("error.repairs")}</a>`,
    )}
  </div>
`;

function openModal(element?: Element): void {
  // The element is in the page only once this render is over.
  queueMicrotask(() => element?.isConnected && (element as HTMLDialogElement).showModal());
}

/** A modal dialog that is open for as long as it is rendered. */
export const dialog = (title: string, body: TemplateResult, closed: () => void) => html`
  <dialog aria-labelledby="dialog-title" ${ref(openModal)} @close=${closed}>
    <div class="stack">
      <h2 id="dialog-title">${title}</h2>
      ${body}
    </div>
  </dialog>
`;

/** Close the dialog that a button is in. That also gives the focus back to what opened it. */
export function closeDialog(event: Event): void {
  (event.target as Element).closest("dialog")?.close();
}

export function fire(from: EventTarget, type: string, detail?: unknown): void {
  from.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
}

/** Show a message in place of our last one. The view that sends it may be gone by now. */
export function toast(message: string, options: object = {}): void {
  const app = document.querySelector("home-assistant");
  if (app) fire(app, "hass-notification", { id: "druthers", message, ...options });
}

export const valueOf = (event: Event) => (event.target as HTMLInputElement).value;
