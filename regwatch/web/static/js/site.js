// What every page needs beyond htmx. Each link and form also works without it.

const failure = document.getElementById("failure");

for (const name of ["htmx:responseError", "htmx:sendError"]) {
  document.addEventListener(name, () => (failure.hidden = false));
}
document.addEventListener("htmx:afterRequest", (event) => {
  if (event.detail.successful) failure.hidden = true;
});

// When the session has ended, the sign-in page must not be swapped into a part of this one.
document.addEventListener("htmx:beforeOnLoad", (event) => {
  if (new URL(event.detail.xhr.responseURL).pathname === document.body.dataset.login) {
    event.preventDefault();
    location.reload();
  }
});

// A part that refreshes itself waits while someone is filling in a form within it.
document.addEventListener("htmx:beforeRequest", (event) => {
  const { elt, target } = event.detail;
  if ("refresh" in elt.dataset && target.querySelector(":is(input, select):focus")) {
    event.preventDefault();
  }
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

// A long list of provisions opens at the ones on this page.
const here = document.querySelector(".rail .here");
if (here) {
  const rail = here.closest(".rail");
  rail.scrollTop = here.offsetTop - rail.clientHeight / 4;
}

// A report of several pages is printed from its one-page view.
if (location.hash === "#print") {
  history.replaceState(null, "", location.pathname + location.search);
  addEventListener("load", () => window.print());
}
