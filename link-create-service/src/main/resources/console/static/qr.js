// The QR dialog, for one link or as a zip for a list's filter, and the upload of the workspace's logo.
'use strict';

{
  const dialog = document.getElementById('qr');
  const picture = dialog.querySelector('img');
  const fault = dialog.querySelector('.alert');
  const inputs = [...dialog.querySelectorAll('[data-style]')];
  const downloads = [...dialog.querySelectorAll('[data-format]')];
  const remembered = `qr-style-${document.body.dataset.workspace}`;
  let source;

  const style = () =>
    Object.fromEntries(inputs.map(input => [input.dataset.style, input.type === 'color' ? input.value : input.checked]));

  const address = (base, format) => {
    const url = new URL(base, location.href);
    for (const [name, value] of Object.entries({ ...style(), format })) url.searchParams.set(name, value);
    return url;
  };

  const show = () => {
    fault.hidden = true;
    picture.hidden = false;
    picture.src = address(source.preview, 'svg');
    for (const link of downloads) {
      link.hidden = false;
      link.href = address(source.download, link.dataset.format);
      // A zip may yet be refused, and the browser would save that page as the file.
      link.toggleAttribute('download', source.download === source.preview);
    }
  };

  const open = (name, preview, download) => {
    source = { preview, download };
    // Tracking starts on each time, since a printed code cannot get it later.
    const saved = { ...JSON.parse(localStorage.getItem(remembered)), track: true };
    for (const input of inputs.filter(each => each.dataset.style in saved)) {
      input[input.type === 'color' ? 'value' : 'checked'] = saved[input.dataset.style];
    }
    dialog.querySelector('h2').textContent = name;
    show();
    dialog.showModal();
  };

  const send = (method, url, headers, body) =>
    new Promise(done => {
      const request = new XMLHttpRequest();
      request.open(method, url);
      for (const [name, value] of Object.entries({ 'HX-Request': 'true', ...headers })) request.setRequestHeader(name, value);
      request.onloadend = () => done(request);
      request.send(body);
    });

  // A picture does not tell why it failed, so it is asked for again.
  picture.addEventListener('error', async () => {
    const failed = picture.src;
    const request = await send('GET', failed);
    if (picture.src !== failed || request.status === 200) return;
    fault.textContent = failureText(request);
    fault.hidden = false;
    for (const part of [picture, ...downloads]) part.hidden = true;
  });

  dialog.addEventListener('change', () => {
    localStorage.setItem(remembered, JSON.stringify(style()));
    show();
  });

  on('click', '[data-qr]', button => open(button.dataset.name, button.dataset.qr, button.dataset.qr));

  on('click', '[data-qr-zip]', button => {
    const filters = new URLSearchParams(new FormData(document.getElementById('filters')));
    closeMenus(null);
    open(button.textContent, '/console/qr-sample', `/console/exports/qr-codes?${filters}`);
  });

  on('change', '#logo-file', async chooser => {
    const { form, files: [file] } = chooser;
    if (!file || !await readyToSend(form)) return;
    const headers = { 'Content-Type': 'application/octet-stream', 'X-XSRF-TOKEN': form.elements._csrf.value };
    const request = await send('POST', form.action, headers, file);
    if (request.status === 204) return location.reload();
    chooser.value = '';
    Object.assign(form.querySelector('.fault'), { textContent: failureText(request), hidden: false });
  });
}
