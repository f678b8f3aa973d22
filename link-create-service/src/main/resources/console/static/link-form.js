// The form that makes or edits a link: the UTM builder, and the rows of rules and variants.

'use strict';

const destination = document.querySelector('input[name=url]');
const utmFields = [...document.querySelectorAll('[data-utm]')];

// The URL is cut as text and never parsed, so that the rest of it stays exactly as it was typed.
function cut(url) {
  const [, start, query = '', fragment = ''] = /^([^?#]*)(?:\?([^#]*))?(#.*)?$/s.exec(url.trim());
  return { start, pairs: query ? query.split('&') : [], fragment };
}

function utmValue(field) {
  return new URLSearchParams(cut(destination.value).pairs.join('&')).get(field.dataset.utm);
}

function writeUtm(field) {
  const { start, pairs, fragment } = cut(destination.value);
  if (!start) return;
  const value = field.value.trim();
  const at = pairs.findIndex(pair => pair.split('=')[0] === field.dataset.utm);
  const replacement = value ? [`${field.dataset.utm}=${encodeURIComponent(value)}`] : [];
  pairs.splice(at < 0 ? pairs.length : at, 1, ...replacement);
  destination.value = start + (pairs.length ? '?' + pairs.join('&') : '') + fragment;
  field.dataset.waiting = '';
}

function readUtm() {
  for (const field of utmFields) field.value = utmValue(field) ?? (field.dataset.waiting ? field.value : '');
}

on('input', '[data-utm]', field => {
  // A value typed before there is a URL waits for one.
  field.dataset.waiting = 'yes';
  writeUtm(field);
});
destination.addEventListener('input', readUtm);
destination.addEventListener('change', () => utmFields.filter(field => field.dataset.waiting).forEach(writeUtm));
readUtm();

function renumber(list) {
  [...list.children].forEach((row, index) => {
    for (const element of row.querySelectorAll('[name], [id], [for], [aria-describedby]')) {
      for (const name of ['name', 'id', 'for', 'aria-describedby']) {
        const value = element.getAttribute(name);
        if (value) element.setAttribute(name, value.replace(/\[-?\d+]/, `[${index}]`));
      }
    }
  });
}

on('click', '[data-add]', button => {
  const list = document.querySelector(`[data-rows=${button.dataset.add}]`);
  list.append(document.getElementById(`new-${button.dataset.add}`).content.cloneNode(true));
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
