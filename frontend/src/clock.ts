const STYLES = {
  time: { hour: "numeric", minute: "2-digit" },
  soon: { weekday: "short", hour: "numeric", minute: "2-digit" },
  weekday: { weekday: "short" },
  date: { day: "numeric", month: "short" },
  day: { weekday: "long", day: "numeric", month: "long" },
  moment: { weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit" },
} satisfies Record<string, Intl.DateTimeFormatOptions>;

type Style = keyof typeof STYLES;

/** Spells times in the home's zone, which is the one that habits and limits speak of. */
export class Clock {
  private readonly formats = new Map<Style, Intl.DateTimeFormat>();
  private readonly sortable: Intl.DateTimeFormat;

  constructor(
    private readonly language: string,
    private readonly timeZone: string,
    private readonly timeFormat: string,
  ) {
    // Swedish writes dates as ISO 8601 does.
    this.sortable = new Intl.DateTimeFormat("sv-SE", {
      timeZone,
      dateStyle: "short",
      timeStyle: "short",
    });
  }

  /** Spell Unix seconds, or a time in ISO 8601. */
  say(time: number | string, style: Style = "moment"): string {
    let format = this.formats.get(style);
    if (!format) {
      const hourCycle = ({ "12": "h12", "24": "h23" } as const)[this.timeFormat];
      const options = { ...STYLES[style], timeZone: this.timeZone, hourCycle };
      this.formats.set(style, (format = new Intl.DateTimeFormat(this.language, options)));
    }
    return format.format(typeof time === "number" ? time * 1000 : new Date(time));
  }

  /** Spell a time as a `datetime-local` input holds it. */
  toField(time: number): string {
    return this.sortable.format(time * 1000).replace(" ", "T");
  }

  fromField(field: string): number {
    const asUtc = (text: string) => Date.parse(`${text}Z`) / 1000;
    const offsetAt = (time: number) => asUtc(this.toField(time)) - time;
    const wall = asUtc(field);
    // The second look finds the right offset on a night when the clocks change.
    return Number.isNaN(wall) ? wall : wall - offsetAt(wall - offsetAt(wall));
  }
}
