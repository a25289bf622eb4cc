// Appended to simcord's app.js, whose `ui` and `state` it uses.

document.title = "Boxcars demo";

/** Call `then` whenever the page has finished drawing. */
function whenDrawn(then) {
  new MutationObserver(() => state.ready && state.snapshot && then())
    .observe(ui.app, { attributeFilter: ["aria-busy"] });
}

// Show the newest message: its end, where the buttons are, or the top of a card too tall to fit.
let followed;
whenDrawn(() => {
  const last = ui.messageList.lastElementChild;
  const newest = `${state.viewerId} ${last?.dataset.messageId} ${last?.textContent}`;
  if (!last || newest === followed) return;
  followed = newest;
  const tall = last.offsetHeight > ui.timeline.clientHeight && last.querySelector(".embed-card");
  if (tall) last.scrollIntoView();
  else ui.timeline.scrollTop = ui.timeline.scrollHeight;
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

// As on Discord, tapping a command in a message begins that command.
ui.messageList.addEventListener("click", ({ target }) => {
  if (!target.matches(".command-mention")) return;
  commandPicker.exit();
  ui.composer.value = target.textContent;
  ui.composer.focus();
  ui.composer.dispatchEvent(new Event("input", { bubbles: true }));
  document.querySelector(".command-entry")?.click();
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
