import {
  mdiBlindsHorizontal,
  mdiFan,
  mdiLightbulb,
  mdiSpeaker,
  mdiThermostat,
  mdiTune,
  mdiWaterPercent,
} from "@mdi/js";
import { css, html, nothing } from "lit";
import type { Home } from "../home";
import { icon } from "../parts";
import type { Choice, Room } from "../types";

const ICONS: Record<string, string> = {
  light: mdiLightbulb,
  cover: mdiBlindsHorizontal,
  climate: mdiThermostat,
  fan: mdiFan,
  humidifier: mdiWaterPercent,
  media_player: mdiSpeaker,
};
const TINTS = { moved: "accent", already: "good", held: "warn", limited: "warn", no_evidence: "" };

export const iconOf = (control: string) => icon(ICONS[control.split(".")[0] ?? ""] ?? mdiTune);

/** Each control with its preferred level and the reason. `extra` adds to a control's entry. */
export function choiceList(
  home: Home,
  room: Room,
  choices: Choice[],
  extra: (choice: Choice) => unknown = () => nothing,
) {
  const entry = (choice: Choice) => {
    const control = room.controls.find(({ id }) => id === choice.control);
    const from = choice.from === choice.to ? "" : `${home.level(control, choice.from)} → `;
    return html`
      <li class="choice">
        <span class="disc">${iconOf(choice.control)}</span>
        <div>
          <div class="row">
            <h3>${control?.name}: ${from}${home.level(control, choice.to)}</h3>
            <span class="tag ${TINTS[choice.status]}">${home.t(`status.${choice.status}`)}</span>
          </div>
          <p class="quiet">${choice.reason}</p>
          ${extra(choice)}
        </div>
      </li>
    `;
  };
  return html`<ul class="items">
    ${choices.map(entry)}
  </ul>`;
}

export const choiceStyles = css`
  .choice {
    display: grid;
    grid-template-columns: 40px 1fr;
    gap: 12px;
  }
  .choice h3 {
    font-size: 16px;
  }
  .choice .row {
    row-gap: 2px;
  }
  .disc {
    display: grid;
    place-items: center;
    height: 40px;
    border-radius: 50%;
    background: color-mix(in srgb, var(--primary-color) 14%, transparent);
    color: var(--accent);
  }
`;
