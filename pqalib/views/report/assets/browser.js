// The list of answers: filters, search and pages. Only the page in view is ever in the document.

const PAGE_SIZE = 25;
const filters = document.getElementById("filters");
const list = document.querySelector("#answers tbody");
const FACETS = {
  notebook: (row) => data.cases[row.case].notebook,
  dataset: (row) => data.cases[row.case].dataset,
  model: (row) => data.arms[row.arm].model,
  setting: (row) => data.arms[row.arm].setting,
  status: (row) => row.status,
};

const rowsOfCase = data.cases.map(() => []);
for (const row of data.rows) rowsOfCase[row.case].push(row);
const inCaseOrder = rowsOfCase.flat();

let found = [];
let page = 0;
let rival = null; // the arm last chosen for the right-hand side, kept from case to case

// Case and width are ignored: Chinese text often writes "ＣＴ" for "CT".
const normal = (text) => text.normalize("NFKC").toLowerCase();
let searchable = null;

// The positions in data.texts of all that a row shows, but for the prompt around its question.
function textsOf(row) {
  const own = [row.reply, row.reasoning, row.detail, row.judge_detail, row.reference, row.diagnosis, row.answer];
  return [
    data.cases[row.case].question,
    ...own,
    ...Object.values(row.options ?? {}),
    ...(row.transcript ?? []).flatMap((turn) => [turn.content, turn.reasoning]),
    ...(data.rubrics[row.rubric] ?? []).map((entry) => entry.text),
  ].filter(has);
}

function holding(term) {
  searchable ??= {
    texts: data.texts.map(normal),
    cases: data.cases.map(({ id, subject }) => normal(`${id}\n${subject}`)),
  };
  const inText = searchable.texts.map((text) => text.includes(term));
  return (row) =>
    searchable.cases[row.case].includes(term) ||
    (row.searched ??= textsOf(row)).some((position) => inText[position]);
}

function applyFilters() {
  const chosen = Object.fromEntries(new FormData(filters));
  const tests = Object.entries(FACETS)
    .filter(([name]) => chosen[name])
    .map(([name, of]) => (row) => of(row) === chosen[name]);
  // On the score as it is printed, so that "to 33.3" keeps a third.
  const shown = (row) => (row.score === null ? NaN : Number(percent(row.score)));
  if (chosen.low) tests.push((row) => shown(row) >= Number(chosen.low));
  if (chosen.high) tests.push((row) => shown(row) <= Number(chosen.high));
  const terms = [...normal(chosen.search).matchAll(/["“]([^"“”]+)["”]|\S+/g)].map((m) => m[1] ?? m[0]);
  tests.push(...terms.map(holding));
  const literal = terms.map((term) => term.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  highlight = terms.length ? new RegExp(`(${literal.join("|")})`, "i") : null;

  found = inCaseOrder.filter((row) => tests.every((test) => test(row)));
  const sign = { lowest: 1, highest: -1 }[chosen.order];
  if (sign) found.sort((a, b) => (a.score === null) - (b.score === null) || sign * (a.score - b.score));
  showPage(0);
}

function showPage(wanted) {
  page = wanted;
  const first = page * PAGE_SIZE;
  const rows = found.slice(first, first + PAGE_SIZE);
  list.replaceChildren(...rows.map(listRow));
  const [from, to, total] = [first + 1, first + rows.length, found.length].map((n) => n.toLocaleString("en"));
  document.getElementById("count").textContent = rows.length ? `${from}–${to} of ${total}` : "No answer matches.";
  document.getElementById("previous").disabled = page === 0;
  document.getElementById("next").disabled = first + PAGE_SIZE >= found.length;
}

// The setting, and whatever else sets this answer apart from the others to its case.
function conditions(row) {
  const { setting, more } = data.arms[row.arm];
  const differs = (name) => rowsOfCase[row.case].some((other) => data.arms[other.arm].more[name] !== more[name]);
  const telling = Object.keys(more).filter((name) => differs(name) && more[name] !== "none");
  const repeated = rowsOfCase[row.case].some((other) => other.repeat);
  return [setting, ...telling.map((name) => more[name]), repeated && `repeat ${(row.repeat ?? 0) + 1}`]
    .filter(Boolean)
    .join(" · ");
}

function listRow(row) {
  const { id, question, language } = data.cases[row.case];
  const cell = (text, classes = "") => Object.assign(element("td", classes, text), { title: text });
  const button = element("button", "", id);
  button.ariaExpanded = "false";
  const made = element(
    "tr",
    "row",
    Object.assign(element("td", "", button), { title: id }),
    Object.assign(cell(data.texts[question].slice(0, 200)), { lang: language }),
    cell(data.arms[row.arm].model),
    cell(conditions(row)),
    cell(row.status, row.status === "ok" ? "" : "bad"),
    element("td", "number", percent(row.score)),
  );
  made.addEventListener("click", () => toggle(made, row));
  return made;
}

function toggle(clicked, row) {
  const open = list.querySelector(".open");
  const top = clicked.getBoundingClientRect().top;
  open?.nextElementSibling.remove();
  for (const each of new Set([open ?? clicked, clicked])) {
    each.querySelector("button").ariaExpanded = String(each.classList.toggle("open"));
  }
  if (open !== clicked) {
    clicked.after(element("tr", "", Object.assign(element("td", "", caseView(row)), { colSpan: 6 })));
  }
  scrollBy(0, clicked.getBoundingClientRect().top - top); // closing a row above must not move this one
}

// The answer most worth comparing with: the reader's last choice, or another model's under the same conditions.
function counterpart(row) {
  const arm = data.arms[row.arm];
  const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
  const worth = (other) => {
    const theirs = data.arms[other.arm];
    const alike = [other.arm === rival && other.arm !== row.arm, theirs.model !== arm.model];
    alike.push(theirs.setting === arm.setting, same(theirs.more, arm.more), other.repeat === row.repeat);
    return alike.reduce((total, holds) => 2 * total + holds, 0);
  };
  return rowsOfCase[row.case].filter((other) => other !== row).sort((a, b) => worth(b) - worth(a))[0];
}

function pane(row, side) {
  const rows = rowsOfCase[row.case];
  const name = (each) => [data.arms[each.arm].model, conditions(each)].filter(Boolean).join(" · ");
  const choice = element("select", "", rows.map((each, at) => new Option(name(each), at, false, each === row)));
  choice.ariaLabel = `Answer on the ${side}`;
  const body = element("div", "", answerView(row));
  choice.addEventListener("change", () => {
    if (side === "right") rival = rows[choice.value].arm;
    body.replaceChildren(element("div", "", answerView(rows[choice.value])));
  });
  return element("div", "pane", choice, body);
}

function caseView(row) {
  const { notebook, dataset, id, subject, question, language } = data.cases[row.case];
  const other = counterpart(row);
  const images = row.messages?.findLast((turn) => turn.images)?.images;
  const view = element(
    "div",
    "case",
    element("div", "quiet", [notebook, dataset, id, subject].filter(Boolean).join(" · ")),
    passage(question),
    images && element("div", "quiet", `Images sent (not kept with results): ${images.join(", ")}`),
    element("div", "panes", pane(row, "left"), other && pane(other, "right")),
  );
  view.lang = language;
  return view;
}

for (const [name, of] of Object.entries(FACETS)) {
  const values = [...new Set(data.rows.map(of))].filter(Boolean).sort();
  const select = filters.elements[name];
  select.append(new Option("all", ""), ...values.map((value) => new Option(value, value)));
  select.parentElement.hidden = values.length < 2 && ["notebook", "dataset"].includes(name);
}
// Half-typed pinyin is not yet the word that is wanted.
filters.addEventListener("input", (event) => event.isComposing || applyFilters());
filters.addEventListener("compositionend", applyFilters);
filters.addEventListener("reset", () => setTimeout(applyFilters));
filters.addEventListener("submit", (event) => event.preventDefault());
document.getElementById("previous").addEventListener("click", () => showPage(page - 1));
document.getElementById("next").addEventListener("click", () => showPage(page + 1));
applyFilters();
