// The list of links: its ticks, its search, its export and the place in it.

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
  const parameters = new URLSearchParams(new FormData(document.getElementById('filters')));
  parameters.set('format', button.dataset.export);
  closeMenus(null);
  location.assign(`/console/exports/links?${parameters}`);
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

// The place in the list. The address holds how many links are shown, so a reload and Back bring the same rows, and the
// browser scrolls to where it was. A link's page leads back here by what is remembered for this tab.

const listAddress = () => location.pathname + (location.search && `?${new URLSearchParams(location.search)}`);

on('htmx:beforeRequest', '.more button', () => document.addEventListener('htmx:afterSwap', noteShown));

function noteShown({ target }) {
  if (!target.closest('.links')) return;
  document.removeEventListener('htmx:afterSwap', noteShown);
  const address = new URL(location);
  address.searchParams.set('shown', document.querySelectorAll('.links > .link').length);
  history.replaceState(history.state, '', address);
}

on('formdata', '#results form', (form, { formData }) => formData.set('back', listAddress()));
on('submit', '#results form', () => sessionStorage.setItem('returning', 'yes'));
addEventListener('pagehide', () => sessionStorage.setItem(LIST_PLACE, JSON.stringify({ address: listAddress(), top: scrollY })));

if (sessionStorage.getItem('returning') && lastListPlace()?.address === listAddress()) scrollTo(0, lastListPlace().top);
sessionStorage.removeItem('returning');
