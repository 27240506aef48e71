const root = document.documentElement;
const tip = document.getElementById("tip");

/** Shows text beside a place in the window, or with no text hides it. */
function say(text, x, y) {
  tip.hidden = !text;
  if (text) {
    tip.textContent = text;
    tip.style.left = Math.max(4, Math.min(x + 14, root.clientWidth - tip.offsetWidth - 4)) + "px";
    tip.style.top = Math.max(4, y + 18 + tip.offsetHeight < innerHeight ? y + 18 : y - tip.offsetHeight - 12) + "px";
  }
}

function addButton(art, label, action) {
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: label, onclick: action });
  return art.nextElementSibling.appendChild(button);
}

/**
 * Lets the keyboard walk through the things in a figure, and clears the tip when the reader leaves.
 * `onKey` tells whether it used a key; `show` says the chosen thing again; `clear` removes its marker.
 */
function explorable(art, keys, onKey, show, clear) {
  art.tabIndex = 0;
  art.setAttribute("role", "application");
  art.setAttribute("aria-label", art.querySelector("svg").getAttribute("aria-label") + ". " + keys);
  const leave = () => (clear(), say(""));
  art.addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey || event.altKey) && onKey(event)) {
      event.preventDefault();
      show();
    }
  });
  art.addEventListener("focus", () => art.matches(":focus-visible") && show());
  art.addEventListener("blur", leave);
  art.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && leave());
}
addEventListener("scroll", () => document.activeElement.matches(".art:focus-visible") || say(""), true);

const theme = document.getElementById("theme");
theme.hidden = false;
// The history keeps the choice across a reload, also where a page from a file has no storage.
root.style.colorScheme = history.state ?? "";
theme.addEventListener("click", () => {
  const dark = root.style.colorScheme ? root.style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.style.colorScheme = dark ? "light" : "dark";
  history.replaceState(root.style.colorScheme, "");
});

/** A page that is sent alone has no figures/ beside it, so each link saves the figure from the page, as it is zoomed. */
function linkToPage(link) {
  const svg = link.closest("figure").querySelector("svg").cloneNode(true);
  svg.querySelectorAll(".cursor, .selection").forEach((overlay) => overlay.remove());
  svg.querySelector(".chosen")?.classList.remove("chosen");
  URL.revokeObjectURL(link.href);
  link.href = URL.createObjectURL(new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" }));
}
for (const link of document.querySelectorAll("figcaption a")) {
  link.download = link.getAttribute("href").split("/").pop();
  linkToPage(link);
}

// A figure that had to shrink too far to be read can be shown at its own size, and scrolled.
for (const art of document.querySelectorAll(".art:not(:has(svg + svg))")) {
  const svg = art.querySelector("svg");
  const button = addButton(art, "Enlarge", () => (button.textContent = art.classList.toggle("enlarged") ? "Fit" : "Enlarge"));
  button.hidden = true;
  new ResizeObserver(() => {
    const scale = Math.min(svg.clientWidth / svg.width.baseVal.value, svg.clientHeight / svg.height.baseVal.value);
    button.hidden = scale > 0.75 && !art.classList.contains("enlarged");
  }).observe(svg);
}

// Without scripts, every figure of a choice is shown.
for (const choice of document.querySelectorAll(".choice")) {
  const menu = choice.querySelector("select");
  const figures = choice.querySelectorAll("figure");
  menu.onchange = () => figures.forEach((figure, index) => (figure.hidden = index !== menu.selectedIndex));
  menu.onchange();
  menu.parentElement.hidden = figures.length < 2;
}

// Where a table's rows become cards, each cell needs its column's name.
for (const table of document.querySelectorAll("table")) {
  for (const cell of table.querySelectorAll("td")) {
    cell.dataset.label = table.rows[0].cells[cell.cellIndex].textContent;
  }
}

addEventListener("beforeprint", () => {
  const folded = document.querySelectorAll("details:not([open])");
  folded.forEach((details) => (details.open = true));
  addEventListener("afterprint", () => folded.forEach((details) => (details.open = false)), { once: true });
});
