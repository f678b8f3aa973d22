// The list of links: its ticks, its search and its export.

'use strict';

function showSelection() {
  const form = document.getElementById('selection');
  if (!form) return;
  const boxes = [...document.querySelectorAll('input[name=link][type=checkbox]')];
  const chosen = boxes.filter(box => box.checked);
  const all = document.getElementById('select-all');
  all.checked = chosen.length > 0 && chosen.length === boxes.length;
  all.indeterminate = chosen.length > 0 && !all.checked;
  const offer = document.getElementById('everything');
  if (offer) {
    offer.hidden = !all.checked;
    offer.control.checked &&= all.checked;
  }
  const everything = Boolean(offer?.control.checked);
  const label = document.getElementById('selected');
  const { some, none } = label.dataset;
  label.textContent = everything ? label.dataset.all : chosen.length ? some.replace('%', chosen.length) : none;
  for (const button of form.querySelectorAll('[data-copy], [data-download]')) button.disabled = everything;
  if (chosen.length) document.getElementById('edit-selection-count').textContent = label.textContent;
  // For all that match it is the server that asks, since only it knows their number.
  for (const { dataset } of form.querySelectorAll('[data-question]')) {
    if (everything) delete dataset.confirm;
    else dataset.confirm = chosen.length === 1 ? dataset.questionOne : dataset.question.replace('%', chosen.length);
  }
  form.querySelector('[data-tools]').hidden = chosen.length === 0;
  form.querySelector('[data-copy]').dataset.copy = chosen.map(box => box.dataset.short).join('\n');
}

on('change', '#select-all', all => {
  document.querySelectorAll('input[name=link][type=checkbox]').forEach(box => (box.checked = all.checked));
  showSelection();
});
on('change', 'input[name=link], #everything', showSelection);

// The dialog for a selection takes the ticks along, in place of those that a refused try left in it.
on('formdata', '[data-selection]', (form, { formData }) => {
  const ticked = new FormData(document.getElementById('selection'));
  if (!ticked.has('link')) return;
  for (const name of ['link', 'all']) {
    formData.delete(name);
    ticked.getAll(name).forEach(value => formData.append(name, value));
  }
});

on('click', '[data-export]', button => {
  location.assign(`${button.dataset.export}?${new URLSearchParams(new FormData(document.getElementById('filters')))}`);
});
addEventListener('pageshow', showSelection);
document.addEventListener('htmx:afterSettle', showSelection);

// The links of an earlier search must not stay under a filter that they do not match, to be ticked and changed.
for (const type of ['htmx:responseError', 'htmx:sendError']) {
  document.getElementById('filters').addEventListener(type, event => {
    event.stopPropagation();
    const alert = { className: 'alert', role: 'alert', textContent: failureText(event.detail.xhr) };
    document.getElementById('results').replaceChildren(Object.assign(document.createElement('p'), alert));
  });
}
