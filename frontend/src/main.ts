// Home Assistant may replace `customElements` and `HTMLElement` as it starts, and loses whatever
// was defined before that. So nothing of ours is evaluated until its own root element exists.
void customElements.whenDefined("home-assistant").then(async () => {
  // A page that was open during an update loads the bundle twice.
  if (!customElements.get("druthers-panel")) {
    await Promise.all([import("./panel"), import("./card")]);
  }
});
