// The README's journey, through a client whose types are generated from the OpenAPI file: node journey.js BASE KEY
import createClient from 'openapi-fetch';
import type { components, paths } from './api.js';

declare const process: { argv: string[] };
type Schemas = components['schemas'];

const [baseUrl, key] = process.argv.slice(2);
const api = createClient<paths>({ baseUrl, headers: { 'X-Api-Key': key } });

function check(holds: unknown, what: unknown): asserts holds {
  if (!holds) throw new Error(JSON.stringify(what));
}

function body<T>(answer: { data?: T; error?: Schemas['Problem'] }): T {
  check(answer.data !== undefined, answer.error);
  return answer.data;
}

const visit = (url: string) => fetch(url, { redirect: 'manual', headers: { 'User-Agent': 'curl/8.5.0' } });

const shortUrl = body(await api.POST('/create', {
  body: { url: 'https://example.com/spring' },
  headers: { 'Content-Type': 'application/x-www-form-urlencoded' },
  parseAs: 'text',
})).trim();
check((await visit(shortUrl)).headers.get('location') === 'https://example.com/spring', shortUrl);

const params = { path: { code: new URL(shortUrl).pathname.slice(1) } };
for (let tries = 0; body(await api.GET('/api/v1/links/{code}/stats', { params })).clicks !== 1; tries++) {
  check(tries < 600, 'the click is counted');
  await new Promise(resume => setTimeout(resume, 100));
}

const strategy: Schemas['Strategy'] = 'random';
// @ts-expect-error An enum is a type of its own, and no plain string.
const unknown: Schemas['Strategy'] = 'other';
const prize = body(await api.POST('/api/v1/links', { body: { url: 'https://example.com/prize', strategy } }));
check(prize.code.length === 12, prize);

const status: Schemas['LinkStatus'] = body(await api.PATCH('/api/v1/links/{code}', { params, body: { enabled: false } })).status;
const disabled = body(await api.GET('/api/v1/links', { params: { query: { status } } })).items;
check(disabled.length === 1 && disabled[0].shortUrl === shortUrl, disabled);

check((await api.DELETE('/api/v1/links/{code}', { params })).response.status === 204, 'the link is deleted');
check((await api.GET('/api/v1/links/{code}', { params })).error?.status === 404, 'the link is gone');
