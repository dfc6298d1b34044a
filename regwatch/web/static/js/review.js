// Working through changes and register entries from the keyboard, and selecting them in bulk.

(() => {
  const ITEM = "[data-change], [data-duty]";
  const CHANGE_KEYS = { o: "open", a: "assessing", t: "action", d: "done", n: "no-action" };
  const DUTY_KEYS = { o: "open", d: "reviewed" };
  const CLOSING = ["d", "n"];

  const boxes = (which = "") => [...document.querySelectorAll(`[name=rows]${which}`)];
  const rowOf = (box) => box.value.split(":")[0];
  let lastItem = null;
  let ticked = new Set();

  function move(item, step) {
    const items = [...document.querySelectorAll(ITEM)];
    const inView = items.find((each) => each.getBoundingClientRect().top >= 0);
    const next = item ? items[items.indexOf(item) + step] : inView;
    next?.focus({ preventScroll: true });
    next?.scrollIntoView({ block: "nearest" });
  }

  function count() {
    const shown = document.querySelector("[data-selected]");
    ticked = new Set(boxes(":checked").map(rowOf));
    if (shown) shown.textContent = boxes(":checked").length;
  }

  function set(item, values) {
    const link = item.querySelector("[data-edit]");
    const editor = item.querySelector(".editor");
    // The answer replaces the editor, which may hold a note that is not yet saved.
    if (!link || editor.querySelector("form")) return false;
    const { revision } = item.querySelector(".state").dataset;
    htmx.ajax("POST", link.href, { source: editor, target: editor, values: { ...values, revision } });
    return true;
  }

  function close(editor) {
    editor.closest(ITEM).focus();
    editor.replaceChildren();
  }

  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const editor = target.closest(".editor");
    const chord = event.ctrlKey || event.metaKey;
    if (editor && key === "Escape") return close(editor);
    if (target.form && key === "Enter" && chord) return target.form.requestSubmit();
    const typing = target.closest("input:not([type=checkbox]), select, textarea");
    if (editor || typing || chord || event.altKey) return;

    const item = target.closest(ITEM);
    const status = item && (item.matches("[data-duty]") ? DUTY_KEYS : CHANGE_KEYS)[key];
    const me = document.getElementById("bulk")?.dataset.me;
    if (key === "j" || key === "k") move(item, key === "j" ? 1 : -1);
    else if (!item || event.repeat) return;
    else if (key === "x") item.querySelector("[name=rows]")?.click();
    else if (key === "e") item.querySelector("[data-edit]")?.click();
    else if (key === "m" && me) set(item, { owner: me });
    else if (!status) return;
    else if (set(item, { status }) && CLOSING.includes(key)) move(item, 1);
    event.preventDefault();
  });

  document.addEventListener("click", ({ target }) => {
    if (target.closest("[data-cancel]")) close(target.closest(".editor"));
  });

  document.addEventListener("change", ({ target }) => {
    if (target.matches("[data-select-all]")) boxes().forEach((box) => (box.checked = target.checked));
    count();
  });

  addEventListener("pageshow", count); // going back, the browser ticks the boxes again

  document.addEventListener("focusin", ({ target }) => {
    lastItem = target.closest(ITEM)?.id;
  });

  // One value, since the server refuses a form with more than a thousand.
  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (detail.elt.id === "bulk") detail.parameters.rows = boxes(":checked").map((box) => box.value).join(" ");
  });

  // Opening the editor again would replace what has been typed in it.
  document.addEventListener("htmx:confirm", (event) => {
    const form = event.target.matches("[data-edit]") && event.detail.target.querySelector("form");
    if (!form) return;
    event.preventDefault();
    form.querySelector("select").focus();
  });

  // Leaving the page, or a reload after a bulk edit or an ended session, would lose a note.
  addEventListener("beforeunload", (event) => {
    if ([...document.querySelectorAll(".editor textarea")].some((note) => note.value.trim())) event.preventDefault();
  });

  document.addEventListener("htmx:afterSettle", ({ target, detail }) => {
    // A correction redraws the list, and a key one item of it.
    for (const box of boxes()) box.checked = ticked.has(rowOf(box));
    const opened = target.matches(".editor") && detail.requestConfig.verb === "get";
    if (opened) target.querySelector("select")?.focus();
    else if (document.activeElement === document.body && lastItem) {
      document.getElementById(lastItem)?.focus({ preventScroll: true });
    }
    count();
  });
})();
