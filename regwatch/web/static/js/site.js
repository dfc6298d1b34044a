// What every page needs beyond htmx. Each link and form also works without it.

const failure = document.getElementById("failure");

for (const name of ["htmx:responseError", "htmx:sendError"]) {
  document.addEventListener(name, () => (failure.hidden = false));
}
document.addEventListener("htmx:afterRequest", (event) => {
  if (event.detail.successful) failure.hidden = true;
});

function closeMenus(except) {
  for (const menu of document.querySelectorAll("details.menu[open]")) {
    if (!menu.contains(except)) menu.open = false;
  }
}

document.addEventListener("click", (event) => {
  closeMenus(event.target);
  if (event.target.closest("[data-print]")) window.print();
  event.target.closest("[data-close]")?.closest("[data-panel]").replaceChildren();
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") closeMenus(null);
  const typing = event.target.closest("input, select, textarea");
  if (event.key === "/" && !typing && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    document.getElementById("site-search")?.focus();
  }
});
