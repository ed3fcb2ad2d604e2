import type { Connection } from "home-assistant-js-websocket";
import { Clock } from "./clock";
import { translator, type Translate } from "./strings";
import type { Control, Level } from "./types";

type Localize = (key: string, values?: Record<string, string>) => string;

/** The part of Home Assistant's `hass` object that we use. */
export interface Hass {
  connection: Connection;
  language: string;
  locale: { time_format: string };
  config: { time_zone: string };
  dockedSidebar: string;
  loadBackendTranslation(category: string, integration: string): Promise<Localize>;
}

interface Refusal {
  message?: string;
  translation_domain?: string;
  translation_key?: string;
  translation_placeholders?: Record<string, string>;
}

/** Home Assistant, and the user's language. Unlike `hass`, it is not new on each change of state. */
export class Home {
  readonly t: Translate;
  readonly clock: Clock;
  private readonly numbers: Intl.NumberFormat;
  private readonly lists: Intl.ListFormat;

  private constructor(private readonly hass: Hass) {
    this.t = translator(hass.language);
    this.clock = new Clock(hass.language, hass.config.time_zone, hass.locale.time_format);
    this.numbers = new Intl.NumberFormat(hass.language);
    this.lists = new Intl.ListFormat(hass.language.startsWith("de") ? "de" : "en-GB");
  }

  /** Return the earlier one, unless something that it rests on has changed. */
  static of(hass: Hass, earlier?: Home): Home {
    const basis = (one: Hass) => [one.connection, one.language, one.locale, one.config.time_zone];
    const same = earlier && basis(earlier.hass).every((part, at) => part === basis(hass)[at]);
    return same ? earlier : new Home(hass);
  }

  get connection(): Connection {
    return this.hass.connection;
  }

  /** Send a command. If it fails, the error's message is fit to show. */
  async send<T>(type: string, fields: object): Promise<T> {
    try {
      return await this.connection.sendMessagePromise<T>({ type, ...fields });
    } catch (error) {
      throw new Error(await this.explain(error as Refusal));
    }
  }

  async call<T>(action: string, data: object, { returns = false } = {}): Promise<T> {
    const [domain, service] = action.split(".");
    const fields = { domain, service, service_data: data, return_response: returns };
    return (await this.send<{ response: T }>("call_service", fields)).response;
  }

  private async explain(error: Refusal): Promise<string> {
    const { translation_domain: domain, translation_key: key } = error;
    if (!domain || !key) return error.message ?? this.t("error.connection");
    const localize = await this.hass.loadBackendTranslation("exceptions", domain);
    const path = `component.${domain}.exceptions.${key}.message`;
    return localize(path, error.translation_placeholders) || (error.message ?? key);
  }

  level(control: Control | undefined, level: Level | null | undefined): string {
    if (level === null || level === undefined) return this.t("level.none");
    if (typeof level === "string") {
      return control?.options.find((option) => option.value === level)?.text ?? level;
    }
    const unit = control?.scale?.unit ?? "";
    return `${this.numbers.format(level)}${unit === "%" || !unit ? "" : "\u00a0"}${unit}`;
  }

  list(parts: string[]): string {
    return this.lists.format(parts);
  }
}
