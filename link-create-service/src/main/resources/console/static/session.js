// Sends forms. The session may have ended since the page was shown, or another tab may have signed in again or switched
// workspace. So the server is asked first, and that is put right while the page still holds what was typed.

'use strict';

const SESSION = '/console/session';

/** The header makes the server answer a failure with one line of text. */
function callServer(address, fields) {
  const token = document.querySelector('[name=_csrf]')?.value;
  return fetch(address, {
    headers: { 'HX-Request': 'true' },
    ...(fields && { method: 'POST', body: new URLSearchParams({ ...fields, _csrf: token }) }),
  });
}

async function failureOf(response) {
  const plain = response?.headers.get('Content-Type')?.startsWith('text/plain');
  return plain ? response.text() : document.body.dataset.offline;
}

/** Also gives every form the current CSRF token. Null from an instance of an older release, which has no such route. */
async function readSession() {
  const response = await callServer(SESSION).catch(() => null);
  if (!response || response.status >= 500) throw new Error(await failureOf(response));
  if (!response.ok) return null;
  const session = await response.json();
  document.querySelectorAll('[name=_csrf]').forEach(input => (input.value = session.csrfToken));
  return session;
}

/** Resolves to false if the user would rather not go on. */
async function restoreSession() {
  const page = document.body.dataset;
  let session = await readSession();
  if (!session || !page.username) return true;
  const signedOut = session.username !== page.username;
  if (signedOut) {
    if (!await answerOf(document.getElementById('sign-in-again'))) return false;
    session = await readSession();
  }
  if (session && session.workspace !== page.workspace) {
    if (!signedOut && !await ask(page.switched, page.switchedWhy, page.switchBack)) return false;
    const response = await callServer('/console/workspace', { id: page.workspace });
    if (!response.ok) throw new Error(page.leftWorkspace);
  }
  return true;
}

function showFailure(form, text) {
  // A toast would lie behind an open dialog.
  if (!form.closest('dialog[open]')) return toast(text);
  const alert = form.querySelector('.alert[role=alert]') ?? form.appendChild(document.createElement('p'));
  Object.assign(alert, { className: 'alert', role: 'alert', textContent: text });
}

async function readyToSend(form) {
  try {
    return form.hasAttribute('data-any-session') ? (await readSession(), true) : await restoreSession();
  } catch (failure) {
    showFailure(form, failure.message);
    return false;
  }
}

on('submit', '#sign-in-again form', async (form, event) => {
  event.preventDefault();
  const session = await readSession().catch(() => null);
  // Single sign-on happens in another tab, so that this one keeps what was typed.
  if (!form.elements.password) {
    if (session?.username === document.body.dataset.username) form.closest('dialog').close('yes');
    else showFailure(form, form.dataset.notYet);
    return;
  }
  const response = await callServer(SESSION, Object.fromEntries(new FormData(form))).catch(() => null);
  form.reset();
  if (response?.ok) form.closest('dialog').close('yes');
  else showFailure(form, await failureOf(response));
});

let sending;
on('submit', 'form[method=post]', async (form, event) => {
  if (form === sending) return;
  event.preventDefault();
  if (form.ariaBusy === 'true') return;
  form.ariaBusy = 'true';
  const ready = await readyToSend(form);
  if (ready) {
    // A part of the page that refreshes itself may have been replaced meanwhile.
    if (!form.isConnected) document.body.append(Object.assign(form, { hidden: true }));
    sending = form;
    form.requestSubmit(event.submitter);
    sending = null;
  }
  const leaving = ready && !event.submitter?.hasAttribute('data-download');
  setTimeout(() => (form.ariaBusy = null), leaving ? 5000 : 0);
});

on('htmx:confirm', 'form[hx-post]', async (form, event) => {
  event.preventDefault();
  if (await readyToSend(form)) event.detail.issueRequest(true);
});

// The server refuses a form of another workspace than the session's, in case a tab switches at this very moment.
on('formdata', 'form[method=post]', (form, event) => {
  if (document.body.dataset.workspace) event.formData.set('_workspace', document.body.dataset.workspace);
});

addEventListener('pageshow', () => document.querySelectorAll('form[aria-busy]').forEach(form => (form.ariaBusy = null)));
