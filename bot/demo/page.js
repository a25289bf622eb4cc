// Appended to simcord's app.js, whose `ui` and `state` it uses.

document.title = "Boxcars demo";

/** Call `then` whenever the page has finished drawing. */
function whenDrawn(then) {
  new MutationObserver(() => state.ready && state.snapshot && then())
    .observe(ui.app, { attributeFilter: ["aria-busy"] });
}

// Scroll to the end, where the board is. A card with a chart is read from its top.
let viewer;
let seen = new Map();
whenDrawn(() => {
  const messages = [...ui.messageList.querySelectorAll(":scope > article")];
  const last = messages.at(-1);
  const arrived = viewer === state.viewerId ? messages.filter((each) => !seen.has(each)) : [];
  const lastChanged = last && seen.get(last) !== last.querySelector(".message-content")?.textContent;
  if (!arrived.length && !lastChanged && viewer === state.viewerId) return;
  viewer = state.viewerId;
  seen = new Map(messages.map((each) => [each, each.querySelector(".message-content")?.textContent]));

  ui.timeline.scrollTop = ui.timeline.scrollHeight;
  const pane = ui.timeline.getBoundingClientRect();
  const isCutOff = (message) => message?.getBoundingClientRect().top < pane.top;
  const charted = arrived.findLast((each) => each.querySelector("figure"));
  if (isCutOff(charted)) charted.scrollIntoView();
  // The page puts its scroll position back after any resize, and learns of a new one so.
  ui.timeline.dispatchEvent(new Event("scroll"));
});

// A reload keeps the viewer, whose private messages and rights would otherwise seem to vanish.
const VIEWER = `viewer of ${state.capability}`;
let reloadedAs = sessionStorage.getItem(VIEWER);
whenDrawn(() => {
  const wanted = reloadedAs;
  reloadedAs = null;
  if (wanted && wanted !== state.viewerId) dispatch("viewer", { viewer_id: wanted });
  else sessionStorage.setItem(VIEWER, state.viewerId);
});

// As on Discord, tapping a command's mention begins that command. A whole command, written as
// code, is made ready to send, since a phone makes hard work of copying it.
ui.messageList.addEventListener("click", ({ target }) => {
  if (!target.matches(".command-mention, code") || !target.textContent.startsWith("/")) return;
  commandPicker.exit();
  ui.composer.value = target.textContent;
  ui.composer.focus();
  ui.composer.dispatchEvent(new Event("input", { bubbles: true }));
  if (!target.matches("code")) document.querySelector(".command-entry")?.click();
});

// Discord suggests values as soon as an option is entered; the page waits for a first letter.
document.addEventListener("focusin", ({ target }) => queueMicrotask(() => {
  if (target.matches(".command-option-input[role=combobox]") && !target.value
      && target === document.activeElement && !target.dataset.asked) {
    target.dataset.asked = "yes";
    target.dispatchEvent(new Event("input", { bubbles: true }));
  }
}));

// Enter would take the same suggestion again and again, and never send the command.
document.addEventListener("keydown", (event) => {
  const fields = [...document.querySelectorAll(".command-option-input")];
  const offered = document.querySelector(".command-popup [aria-selected=true]")?.textContent;
  const taken = offered?.split(" · ")[0] === event.target.value || event.target === document.body;
  if (event.key === "Enter" && taken && fields.length && fields.every((field) => field.value)) {
    event.stopPropagation();
    event.preventDefault();
    ui.send.click();
  }
}, true);
