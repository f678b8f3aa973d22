// What every page shares. Behaviour is attached by data attributes, since the policy allows no inline script.

'use strict';

const root = document.documentElement;

/** Listens on the document, so that it also serves what htmx swaps in later. */
function on(type, selector, handle) {
  document.addEventListener(type, event => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

function remember(name, value) {
  const secure = location.protocol === 'https:' ? '; secure' : '';
  document.cookie = `linkshard-${name}=${value}; path=/console; max-age=31536000; samesite=lax${secure}`;
}

let toastTimer;
function toast(text) {
  const box = document.getElementById('toast');
  box.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => box.replaceChildren(), 4000);
}

// Preferences

remember('zone', Intl.DateTimeFormat().resolvedOptions().timeZone);

on('click', '[data-language]', button => {
  remember('language', button.dataset.language);
  location.replace(location.pathname + location.search);
});

on('click', '[data-set-theme]', button => {
  root.dataset.theme = button.dataset.setTheme;
  remember('theme', root.dataset.theme);
  for (const other of button.parentElement.children) other.setAttribute('aria-pressed', other === button);
  dispatchEvent(new Event('themechange'));
});

// Copying

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // The clipboard API exists only over HTTPS and on localhost.
    const focused = document.activeElement;
    const area = Object.assign(document.createElement('textarea'), { value: text, className: 'unseen' });
    focused.after(area);
    area.select();
    const copied = document.execCommand('copy');
    area.remove();
    focused.focus();
    return copied;
  }
}

on('click', '[data-copy]', async button => {
  const copied = await copy(button.dataset.copy);
  toast(copied ? document.body.dataset.copied : document.body.dataset.notCopied);
  button.classList.toggle('copied', copied);
  setTimeout(() => button.classList.remove('copied'), 1500);
});

// Menus and dialogs

function closeMenus(except) {
  for (const menu of document.querySelectorAll('.menu[open]')) {
    if (!menu.contains(except)) menu.open = false;
  }
}

document.addEventListener('click', event => closeMenus(event.target));
document.addEventListener('focusin', event => event.target.closest('dialog') || closeMenus(event.target));
document.addEventListener('keydown', event => {
  if (event.key === 'Escape') {
    event.target.closest('.menu')?.querySelector('summary').focus();
    closeMenus(null);
  } else if (event.key === '/' && !event.target.matches('input:not([type=checkbox]), select, textarea')) {
    const field = document.querySelector('[data-slash]');
    field?.focus();
    if (field) event.preventDefault();
  }
});

document.addEventListener('toggle', ({ target }) => {
  if (target.matches('main .menu[open]')) target.lastElementChild.scrollIntoView({ block: 'nearest' });
}, true);

on('click', '[data-open]', button => document.getElementById(button.dataset.open).showModal());
on('click', '[data-dismiss]', button => button.parentElement.remove());
on('click', '[data-close]', button => button.closest('dialog').close());

// Forms

/** Shows a dialog, and resolves to whether it was closed with "yes". */
function answerOf(dialog) {
  dialog.returnValue = '';
  dialog.showModal();
  return new Promise(answer =>
    dialog.addEventListener('close', () => answer(dialog.returnValue === 'yes'), { once: true }));
}

function ask(question, consequence, yes) {
  const dialog = document.getElementById('confirm');
  dialog.querySelector('h2').textContent = question;
  dialog.querySelector('p').textContent = consequence ?? '';
  dialog.querySelector('[value=yes]').textContent = yes;
  return answerOf(dialog);
}

on('click', '[data-confirm]', async (button, event) => {
  event.preventDefault();
  const { confirm, consequence, yes } = button.dataset;
  if (await ask(confirm, consequence, yes ?? button.textContent.trim())) button.form.requestSubmit(button);
});

on('change', '[data-submit]', field => field.form.requestSubmit());

function showErrors() {
  const errors = [...document.querySelectorAll('.fault, form .alert[role=alert]:not([hidden])')];
  for (const error of errors) {
    for (let fold = error.closest('details'); fold; fold = fold.parentElement.closest('details')) fold.open = true;
  }
  errors[0]?.closest('dialog')?.showModal();
  const invalid = document.querySelector('[aria-invalid=true]');
  invalid?.focus();
  (errors.find(error => error.matches('.alert')) ?? invalid ?? errors[0])?.scrollIntoView({ block: 'nearest' });
}

// htmx

function labelCells() {
  for (const table of document.querySelectorAll('table.stacked')) {
    const names = [...table.tHead.rows[0].cells].map(cell => cell.textContent.trim());
    for (const cell of table.querySelectorAll('td:not(:first-child, .actions, [colspan])')) {
      cell.dataset.label = names[cell.cellIndex];
    }
  }
}

// The preview of an import. Its answer replaces the form, which must not undo a change or swallow a click made meanwhile.

const preview = { sent: '', pressing: false, submitted: false };
const valuesOf = form => new URLSearchParams(new FormData(form)).toString();

on('change', '[data-inspect]', part => {
  preview.submitted = false;
  htmx.trigger(part.closest('form'), 'inspect');
});
on('htmx:beforeRequest', '#review', form => (preview.sent = valuesOf(form)));
on('pointerdown', '#review', () => (preview.pressing = true));
for (const type of ['pointerup', 'pointercancel', 'change']) document.addEventListener(type, event => {
  if (type !== 'change' || event.target.tagName === 'SELECT') preview.pressing = false;
});
on('click', '#review button[name=action]', button => (preview.submitted = button.form.checkValidity()));

on('htmx:beforeSwap', '#review', (form, event) => {
  if (preview.submitted || preview.pressing || valuesOf(form) !== preview.sent) {
    event.detail.shouldSwap = false;
    setTimeout(() => preview.submitted || htmx.trigger(form, 'inspect'), 300);
    return;
  }
  const scrolled = form.querySelector('.scroll')?.scrollLeft ?? 0;
  document.addEventListener('htmx:afterSwap', () => document.querySelector('#review .scroll')?.scrollTo(scrolled, 0), { once: true });
});

/** What to say of a failed XMLHttpRequest. The server words its own failures as plain text. */
function failureText(request) {
  const plain = request.getResponseHeader('Content-Type')?.startsWith('text/plain');
  return plain ? request.responseText : document.body.dataset.offline;
}

document.addEventListener('htmx:afterSettle', labelCells);
for (const type of ['htmx:responseError', 'htmx:sendError']) {
  document.addEventListener(type, event => toast(failureText(event.detail.xhr)));
}

// The way back to the list of links, as this tab last showed it

const LIST_PLACE = `list of ${document.body.dataset.workspace}`;
const lastListPlace = () => JSON.parse(sessionStorage.getItem(LIST_PLACE));

for (const link of document.querySelectorAll('[data-to-list]')) link.href = lastListPlace()?.address ?? link.href;
on('click', '[data-to-list]', () => sessionStorage.setItem('returning', 'yes'));

// Start

// A page that answered a POST with a secret must not make another when it is reloaded.
if (document.querySelector('[data-once]')) history.replaceState(null, '', location.href);
document.querySelector('[data-start-open]')?.showModal();
[...document.querySelectorAll('[data-focus] input:not([type=hidden])')].find(field => !field.value)?.focus();
labelCells();
showErrors();
if (document.body.dataset.notice) toast(document.body.dataset.notice);
