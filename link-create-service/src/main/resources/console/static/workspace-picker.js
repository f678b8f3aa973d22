// Offers the workspaces whose names begin with what is typed, in every input with list="workspaces".

'use strict';

let workspaceRequest;

async function suggestWorkspaces(input) {
  workspaceRequest?.abort();
  workspaceRequest = new AbortController();
  try {
    const q = input.value.replace(/ #\d*$/, '').slice(0, 100);
    const address = `/console/admin/workspaces/suggestions?${new URLSearchParams({ q })}`;
    const response = await fetch(address, { headers: { 'HX-Request': 'true' }, signal: workspaceRequest.signal });
    input.list.replaceChildren(...(await response.json()).map(value => Object.assign(new Option(), { value })));
  } catch {
    // Without suggestions a name can still be typed.
  }
}

on('focusin', 'input[list=workspaces]', suggestWorkspaces);
on('input', 'input[list=workspaces]', suggestWorkspaces);
