import { css } from "lit";

/** Plain elements in the theme's colours. Home Assistant's own elements change without notice. */
export const styles = css`
  :host {
    /* The theme's colours are too faint for text, so they lean towards the text's own. */
    --accent: color-mix(in srgb, var(--primary-color) 68%, var(--primary-text-color));
    --good: color-mix(in srgb, var(--success-color) 66%, var(--primary-text-color));
    --warn: color-mix(in srgb, var(--warning-color) 48%, var(--primary-text-color));
    --bad: color-mix(in srgb, var(--error-color) 70%, var(--primary-text-color));
    --quiet: color-mix(in srgb, var(--secondary-text-color) 80%, var(--primary-text-color));
    --surface: var(--card-background-color);
    --line: 1px solid var(--divider-color);
    --by-hand: #d9730d;
    --by-us: var(--primary-color);
    display: block;
    color: var(--primary-text-color);
    line-height: 1.45;
    overflow-wrap: anywhere;
  }
  * {
    box-sizing: border-box;
  }
  :focus-visible {
    outline: 2px solid var(--accent);
    outline-offset: 2px;
  }
  h2,
  h3,
  p,
  ul,
  ol {
    margin: 0;
  }
  h2 {
    font-size: 20px;
    font-weight: 400;
  }
  h3,
  strong {
    font-size: inherit;
    font-weight: 500;
  }
  ul,
  ol {
    padding: 0;
    list-style: none;
  }
  a {
    color: var(--accent);
  }
  .card {
    display: flex;
    flex-direction: column;
    gap: 12px;
    min-width: 0;
    padding: 16px;
    background: var(--ha-card-background, var(--surface));
    border: var(--ha-card-border-width, 1px) solid var(--ha-card-border-color, var(--divider-color));
    border-radius: var(--ha-card-border-radius, 12px);
    box-shadow: var(--ha-card-box-shadow, none);
  }
  .stack {
    display: flex;
    flex-direction: column;
    gap: 16px;
  }
  .row {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 8px;
  }
  .grow {
    flex: 1 1 200px;
    min-width: 0;
  }
  /* A button with no outline lines up by its text. */
  .row > .flush {
    margin-inline: -14px;
  }
  .row:has(> .flush) {
    column-gap: 28px;
    row-gap: 0;
  }
  .items > li {
    padding: 12px 0;
    border-top: var(--line);
  }
  .items > li:last-child {
    padding-bottom: 0;
  }
  .quiet {
    color: var(--quiet);
  }
  .icon {
    flex: none;
    width: 24px;
    height: 24px;
    fill: currentColor;
  }
  .unseen {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
  }
  button,
  .button {
    display: inline-flex;
    align-items: center;
    justify-content: center;
    gap: 6px;
    min-height: 40px;
    padding: 0 14px;
    border: 0;
    border-radius: 20px;
    background: none;
    color: var(--accent);
    font: inherit;
    font-weight: 500;
    text-decoration: none;
    cursor: pointer;
  }
  button:hover,
  .tonal {
    background: color-mix(in srgb, var(--primary-color) 12%, transparent);
  }
  .filled,
  button.filled:hover {
    background: var(--accent);
    color: var(--surface);
  }
  button.danger {
    color: var(--bad);
  }
  button:disabled {
    background: none;
    color: var(--disabled-text-color);
    cursor: default;
  }
  :host([busy]) button {
    cursor: progress;
    opacity: 0.7;
  }
  .tag {
    --tint: var(--quiet);
    display: inline-block;
    padding: 1px 10px;
    border-radius: 12px;
    background: color-mix(in srgb, var(--tint) 9%, var(--surface));
    color: var(--tint);
    font-size: 13px;
    font-weight: 500;
  }
  .tag.accent {
    --tint: var(--accent);
  }
  .tag.good {
    --tint: var(--good);
  }
  .tag.warn {
    --tint: var(--warn);
  }
  .fields {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(200px, 1fr));
    gap: 12px;
  }
  .field {
    display: flex;
    flex-direction: column;
    gap: 4px;
    min-width: 0;
    color: var(--quiet);
  }
  select,
  input:not([type="checkbox"]) {
    width: 100%;
    min-width: 0;
    height: 44px;
    padding: 0 10px;
    border: 1px solid var(--secondary-text-color);
    border-radius: 8px;
    background: var(--surface);
    color: var(--primary-text-color);
    font: inherit;
    font-size: 16px;
    text-overflow: ellipsis;
  }
  input[type="checkbox"] {
    flex: none;
    width: 20px;
    height: 20px;
    margin: 0;
    accent-color: var(--accent);
  }
  .notice {
    align-items: center;
    padding: 32px 16px;
    text-align: center;
  }
  .notice .icon {
    width: 48px;
    height: 48px;
    color: var(--quiet);
  }
  .notice p {
    max-width: 46ch;
  }
  .alert {
    padding: 12px;
    border-radius: 8px;
    background: color-mix(in srgb, var(--warning-color) 18%, var(--surface));
  }
  .legend {
    column-gap: 16px;
    color: var(--quiet);
    font-size: 13px;
  }
  .legend li {
    display: flex;
    align-items: center;
    gap: 6px;
  }
  table {
    width: 100%;
    border-collapse: collapse;
  }
  th,
  td {
    padding: 8px 8px 8px 0;
    border-top: var(--line);
    text-align: start;
    font-weight: 400;
  }
  thead th {
    border: 0;
    color: var(--quiet);
  }
  summary {
    padding: 8px 0;
    color: var(--accent);
    cursor: pointer;
  }
  dialog {
    width: min(480px, 100vw - 32px);
    max-width: none;
    padding: 24px;
    border: 0;
    border-radius: 24px;
    background: var(--surface);
    color: inherit;
  }
  dialog::backdrop {
    background: rgb(0 0 0 / 50%);
  }
  dialog .buttons {
    justify-content: flex-end;
  }
`;
