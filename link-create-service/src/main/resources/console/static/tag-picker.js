// Offers the workspace's tags in every input with list="tags". After a comma it completes the last tag only.

'use strict';

let tagRequest;

async function suggestTags(input) {
  const several = !input.hasAttribute('data-one-tag');
  const [, before, prefix] = several ? /^(.*[,，]\s*|)(.*)$/s.exec(input.value) : [null, '', input.value];
  const taken = before.split(/[,，]/).map(tag => tag.trim());
  tagRequest?.abort();
  tagRequest = new AbortController();
  try {
    const address = `/console/settings/tags/suggestions?${new URLSearchParams({ prefix })}`;
    const response = await fetch(address, { headers: { 'HX-Request': 'true' }, signal: tagRequest.signal });
    // An input for several tags would split a tag that has a comma in it.
    const tags = (await response.json()).filter(tag => !taken.includes(tag) && !(several && /[,，]/.test(tag)));
    input.list.replaceChildren(...tags.map(tag => Object.assign(new Option(), { value: before + tag })));
  } catch {
    // Without suggestions a tag can still be typed.
  }
}

on('focusin', 'input[list=tags]', suggestTags);
on('input', 'input[list=tags]', suggestTags);
