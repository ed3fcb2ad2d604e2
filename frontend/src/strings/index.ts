import { de } from "./de";
import { en, type Key } from "./en";

export type Translate = (key: Key, values?: Record<string, unknown>) => string;

/** Return the panel's own words. A text with a "|" has one form for a `count` of 1, then the rest. */
export function translator(language: string): Translate {
  const strings = language.startsWith("de") ? de : en;
  return (key, values = {}) => {
    const forms = strings[key].split("|");
    const form = forms.at(values.count === 1 ? 0 : -1) ?? "";
    return form.replace(/{(\w+)}/g, (_, name: string) => String(values[name]));
  };
}
