// A table marked data-sortable sorts by the column whose heading button is pressed; cells hold their data-value.

document.addEventListener("click", ({ target }) => {
  const heading = target.closest("[data-sortable] thead th");
  if (!heading) return;
  const table = heading.closest("table");
  const direction = heading.ariaSort === "descending" ? 1 : -1;
  const key = (row) => row.cells[heading.cellIndex].dataset.value ?? row.cells[heading.cellIndex].textContent;
  const compare = (first, second) => (isNaN(first - second) ? first.localeCompare(second) : first - second);
  table.tBodies[0].append(...[...table.tBodies[0].rows].sort((a, b) => direction * compare(key(a), key(b))));
  for (const other of heading.parentElement.cells) other.ariaSort = null;
  heading.ariaSort = direction > 0 ? "ascending" : "descending";
});
