// The form that makes or edits a link: the UTM builder, and the rows of rules and variants.

'use strict';

const destination = document.querySelector('input[name=url]');
const utmFields = [...document.querySelectorAll('[data-utm]')];
const URL_INPUTS = 'input:is([name=url], [name$=".url"], [name=fallbackUrl])';

// UTM parameters

// The URL is cut as text and never parsed, so that the rest of it stays exactly as it was typed.
function cut(url) {
  const [, start, query = '', fragment = ''] = /^([^?#]*)(?:\?([^#]*))?(#.*)?$/s.exec(url.trim());
  return { start, pairs: query ? query.split('&') : [], fragment };
}

function utmOf(url, field) {
  return new URLSearchParams(cut(url).pairs.join('&')).get(field.dataset.utm);
}

/** Only a web address takes parameters: mailto: and an app's own scheme are left alone. */
function setUtm(input, field) {
  const { start, pairs, fragment } = cut(input.value);
  if (!start || /^(?!https?:)[a-z][\w+.-]*:(?!\d+(\/|$))/i.test(start)) return;
  const value = field.value.trim();
  const at = pairs.findIndex(pair => pair.split('=')[0] === field.dataset.utm);
  const replacement = value ? [`${field.dataset.utm}=${encodeURIComponent(value)}`] : [];
  pairs.splice(at < 0 ? pairs.length : at, 1, ...replacement);
  input.value = start + (pairs.length ? '?' + pairs.join('&') : '') + fragment;
}

/** Writes a field into every URL of the form, except where a rule or a variant has a value of its own. */
function spreadUtm(field) {
  for (const input of destination.form.querySelectorAll(URL_INPUTS)) {
    const present = utmOf(input.value, field);
    if (input === destination || present === null || present === field.dataset.written) setUtm(input, field);
  }
  field.dataset.written = field.value.trim();
}

for (const field of utmFields) field.value = field.dataset.written = utmOf(destination.value, field) ?? '';
on('input', '[data-utm]', () => utmFields.forEach(spreadUtm));
on('focusin', URL_INPUTS, input => (input.dataset.before = input.value));

// A new URL gets the parameters that it lacks. One that was taken out of the same URL by hand stays out.
on('change', URL_INPUTS, input => {
  const before = input.dataset.before ?? '';
  const samePage = cut(before).start === cut(input.value).start;
  for (const field of utmFields) {
    const typed = utmOf(input.value, field);
    const removed = typed === null && samePage && utmOf(before, field) !== null;
    if (typed === null && !removed) {
      if (field.value.trim()) setUtm(input, field);
    } else if (input === destination && (typed ?? '') !== field.value.trim()) {
      field.value = typed ?? '';
      spreadUtm(field);
    }
  }
  input.dataset.before = input.value;
});

// Rules and variants

function renumber(list) {
  [...list.children].forEach((row, index) => {
    for (const element of row.querySelectorAll('[name], [id], [for], [aria-describedby]')) {
      for (const name of ['name', 'id', 'for', 'aria-describedby']) {
        const value = element.getAttribute(name);
        if (value) element.setAttribute(name, value.replace(/\[-?\d+]/, `[${index}]`));
      }
    }
  });
  document.getElementById('split-note').hidden = !document.querySelector('[data-rows=variants] > *');
}

on('click', '[data-add]', button => {
  const list = document.querySelector(`[data-rows=${button.dataset.add}]`);
  const addRow = () => list.append(document.getElementById(`new-${button.dataset.add}`).content.cloneNode(true));
  // A test takes every visitor, so it starts with the page that they have been going to.
  if (button.dataset.add === 'variants' && list.children.length === 0 && destination.value.trim()) {
    addRow();
    list.querySelector('input').value = destination.value;
  }
  addRow();
  renumber(list);
  list.lastElementChild.querySelector('input').focus();
});

on('click', '[data-remove]', button => {
  const list = button.closest('[data-rows]');
  button.closest('.repeated').remove();
  renumber(list);
  document.querySelector(`[data-add=${list.dataset.rows}]`).focus();
});

on('click', '[data-raise]', button => {
  const row = button.closest('.repeated');
  row.previousElementSibling.before(row);
  renumber(row.parentElement);
  row.querySelector('input').focus();
});
