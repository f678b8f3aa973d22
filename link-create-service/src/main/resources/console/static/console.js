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
on('click', '[data-close]', button => button.closest('dialog').close());

on('click', '[data-qr]', button => {
  const dialog = document.getElementById('qr');
  const address = parameters => {
    const url = new URL(button.dataset.qr, location.href);
    for (const [name, value] of Object.entries(parameters)) url.searchParams.set(name, value);
    return url;
  };
  dialog.querySelector('h2').textContent = button.dataset.name;
  dialog.querySelector('img').src = address({ format: 'svg' });
  for (const link of dialog.querySelectorAll('[data-format]')) link.href = address({ format: link.dataset.format });
  dialog.showModal();
});

// Forms

function ask(button) {
  const dialog = document.getElementById('confirm');
  dialog.querySelector('h2').textContent = button.dataset.confirm;
  dialog.querySelector('p').textContent = button.dataset.consequence ?? '';
  dialog.querySelector('[value=yes]').textContent = button.dataset.yes ?? button.textContent.trim();
  dialog.returnValue = '';
  dialog.showModal();
  return new Promise(answer =>
    dialog.addEventListener('close', () => answer(dialog.returnValue === 'yes'), { once: true }));
}

on('click', '[data-confirm]', async (button, event) => {
  event.preventDefault();
  if (await ask(button)) button.form.requestSubmit(button);
});

on('submit', 'form[method=post]', (form, event) => {
  if (event.submitter?.hasAttribute('data-download')) return;
  if (form.ariaBusy === 'true') return event.preventDefault();
  form.ariaBusy = 'true';
  setTimeout(() => (form.ariaBusy = null), 5000);
});

// A form names the workspace it was shown in, in case another tab has switched since.
on('formdata', 'form[method=post]', (form, event) => {
  if (document.body.dataset.workspace) event.formData.set('_workspace', document.body.dataset.workspace);
});

addEventListener('pageshow', () => document.querySelectorAll('form[aria-busy]').forEach(form => (form.ariaBusy = null)));
on('change', '[data-submit]', field => field.form.requestSubmit());

function showFaults() {
  const faults = [...document.querySelectorAll('.fault, form .alert[role=alert]')];
  for (const fault of faults) {
    for (let fold = fault.closest('details'); fold; fold = fold.parentElement.closest('details')) fold.open = true;
  }
  faults[0]?.closest('dialog')?.showModal();
  document.querySelector('[aria-invalid=true]')?.focus();
}

// Selecting links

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
  const remove = form.querySelector('[value=delete]');
  if (remove) remove.dataset.confirm = everything ? remove.dataset.all : remove.dataset.ticked;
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

// htmx

function labelCells() {
  for (const table of document.querySelectorAll('table.stacked')) {
    const names = [...table.tHead.rows[0].cells].map(cell => cell.textContent.trim());
    for (const cell of table.querySelectorAll('td:not(:first-child, .actions, [colspan])')) {
      cell.dataset.label = names[cell.cellIndex];
    }
  }
}

on('change', '[data-inspect]', part => htmx.trigger(part.closest('form'), 'inspect'));

// What was typed or scrolled while the server looked at the file again survives the new form.
on('htmx:beforeSwap', '#review', form => {
  const { id, value, type } = document.activeElement;
  const scrolled = form.querySelector('.scroll')?.scrollLeft ?? 0;
  document.addEventListener('htmx:afterSwap', () => {
    document.querySelector('#review .scroll')?.scrollTo(scrolled, 0);
    const field = type === 'text' && document.getElementById(id);
    if (field) field.value = value;
  }, { once: true });
});

document.addEventListener('htmx:afterSettle', () => {
  showSelection();
  labelCells();
});
document.addEventListener('htmx:sendError', () => toast(document.body.dataset.offline));
document.addEventListener('htmx:responseError', ({ detail: { xhr } }) =>
  toast(xhr.getResponseHeader('Content-Type')?.startsWith('text/plain') ? xhr.responseText : document.body.dataset.offline));

// Start

// A page that answered a POST with a secret must not make another when it is reloaded.
if (document.querySelector('[data-once]')) history.replaceState(null, '', location.href);
document.querySelector('[data-start-open]')?.showModal();
[...document.querySelectorAll('[data-focus] input:not([type=hidden])')].find(field => !field.value)?.focus();
labelCells();
showFaults();
if (document.body.dataset.notice) toast(document.body.dataset.notice);
