// Sends a chosen or dropped file as the body of a request, and goes on to the page that shows what is in it.

'use strict';

const form = document.getElementById('upload');
const chooser = form.querySelector('[type=file]');
const zone = form.querySelector('.drop');
const progress = form.querySelector('[data-progress]');
const fault = form.querySelector('[data-fault]');

function fail(message) {
  progress.hidden = true;
  fault.textContent = message;
  fault.hidden = false;
}

async function upload(file) {
  if (!file || !progress.hidden) return;
  if (file.size > 2 ** 30) return fail(form.dataset.tooLarge);
  if (!await readyToSend(form)) return;
  fault.hidden = true;
  progress.hidden = false;
  progress.querySelector('b').textContent = file.name;

  const request = new XMLHttpRequest();
  const query = new URLSearchParams({ name: file.name });
  if (form.elements.continues) query.set('continues', form.elements.continues.value);
  request.open('POST', `${form.action}?${query}`);
  request.setRequestHeader('Content-Type', 'application/octet-stream');
  request.setRequestHeader('X-XSRF-TOKEN', form.elements._csrf.value);
  request.setRequestHeader('HX-Request', 'true');
  request.upload.onprogress = ({ loaded, total }) => (progress.querySelector('progress').value = total && loaded / total);
  request.onloadend = () => {
    if (request.status === 200) location.assign(request.responseText);
    else if (request.status === 401) location.reload();
    else fail(failureText(request));
  };
  request.send(file);
}

chooser.addEventListener('change', () => {
  upload(chooser.files[0]);
  chooser.value = '';
});
addEventListener('pageshow', () => (progress.hidden = true));

// The whole page takes a drop, since a miss would make the browser leave for the file.
for (const type of ['dragover', 'dragleave', 'drop']) {
  document.addEventListener(type, event => {
    event.preventDefault();
    zone.classList.toggle('over', type === 'dragover');
    if (type === 'drop') upload(event.dataTransfer.files[0]);
  });
}
