// Shlink's own SDK, given our address and a key: node shlink.js BASE KEY
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { ShlinkApiClient } from '@shlinkio/shlink-js-sdk';
import { ErrorType } from '@shlinkio/shlink-js-sdk/api-contract';
import { FetchHttpClient } from '@shlinkio/shlink-js-sdk/fetch';

const [base, apiKey] = process.argv.slice(2);
const clientWith = key => new ShlinkApiClient(new FetchHttpClient(), { baseUrl: `${base}/api/shlink`, apiKey: key });
const shlink = clientWith(apiKey);
const codes = list => list.data.map(link => link.shortCode);
const slug = `team/s${Date.now()}`;
const id = { shortCode: slug };

assert.equal((await shlink.health()).status, 'pass');
await assert.rejects(clientWith('wrong').listTags(), { type: ErrorType.INVALID_API_KEY, status: 401 });
assert.deepEqual((await shlink.listDomains()).data.map(domain => domain.isDefault), [true]);

// Create.
const wanted = { longUrl: 'https://example.com/first', customSlug: slug, tags: ['spring', 'sms'], title: 'First' };
const first = await shlink.createShortUrl(wanted);
assert.deepEqual(
  [first.shortCode, first.domain, first.forwardQuery, first.meta],
  [slug, null, true, { validSince: null, validUntil: null, maxVisits: null }]);
await assert.rejects(shlink.createShortUrl(wanted), { type: ErrorType.INVALID_SLUG, customSlug: slug });
assert.equal((await shlink.createShortUrl({ ...wanted, findIfExists: true })).shortUrl, first.shortUrl);
await assert.rejects(
  shlink.createShortUrl({ longUrl: 'javascript:1' }), { type: ErrorType.INVALID_ARGUMENT, invalidElements: ['longUrl'] });
await assert.rejects(shlink.createShortUrl({ longUrl: wanted.longUrl, crawlable: true }), { invalidElements: ['crawlable'] });
const second = await shlink.createShortUrl({ longUrl: 'https://example.com/again', shortCodeLength: 8 });
const third = await shlink.createShortUrl({ longUrl: 'https://example.com/again' });
assert.equal(second.shortCode.length, 8);

// List.
const all = codes(await shlink.listShortUrls());
assert.deepEqual(all.toSorted(), [slug, second.shortCode, third.shortCode].toSorted());
const lastPage = await shlink.listShortUrls({ page: '2', itemsPerPage: 2 });
assert.deepEqual(codes(lastPage), [all[2]]);
assert.deepEqual(lastPage.pagination, { currentPage: 2, pagesCount: 2, itemsPerPage: 2, itemsInCurrentPage: 1, totalItems: 3 });
assert.deepEqual(codes(await shlink.listShortUrls({ orderBy: { field: 'dateCreated', dir: 'ASC' } })), all.toReversed());
assert.deepEqual(codes(await shlink.listShortUrls({ tags: ['sms'], searchTerm: 'first', domain: 'DEFAULT' })), [slug]);
await assert.rejects(shlink.listShortUrls({ excludeTags: ['sms'] }), { invalidElements: ['excludeTags'] });

// Edit and tag.
const edited = await shlink.updateShortUrl(
  id, { longUrl: 'https://example.com/edited', title: null, tags: ['spring', 'mail'], validUntil: '2090-01-01T01:00:00+01:00' });
assert.deepEqual([edited.title, edited.meta.validUntil], [null, '2090-01-01T00:00:00+00:00']);
assert.deepEqual(await shlink.getShortUrl(id), edited);
await assert.rejects(shlink.editTag({ oldName: 'spring', newName: 'mail' }), { type: ErrorType.TAG_CONFLICT });
await assert.rejects(shlink.editTag({ oldName: 'sms', newName: 'text' }), { type: ErrorType.TAG_NOT_FOUND });
await shlink.editTag({ oldName: 'spring', newName: 'summer' });
await shlink.deleteTags(['mail', 'unknown']);
assert.deepEqual((await shlink.listTags()).data, ['summer']);

// Visits. Until a node has heard of the edits, its clicks carry the old tags.
const visit = (url, agent) => fetch(url, { redirect: 'manual', headers: { 'User-Agent': agent, Referer: 'https://news.example/a' } });
const tagged = await shlink.createShortUrl({ longUrl: 'https://example.com/visited', tags: ['visited'] });
assert.equal((await visit(`${tagged.shortUrl}?a=1`, 'curl/8.5.0')).headers.get('location'), 'https://example.com/visited?a=1');
await visit(tagged.shortUrl, 'Googlebot/2.1 (+http://www.google.com/bot.html)');
for (let tries = 0; (await shlink.getShortUrl(tagged)).visitsSummary.total < 2; tries++) {
  assert.ok(tries < 600, 'the visits are counted');
  await sleep(100);
}
const visits = await shlink.getShortUrlVisits(tagged);
assert.deepEqual(visits.data.map(one => one.potentialBot).toSorted(), [false, true]);
assert.equal(visits.data[0].referer, 'news.example');
assert.deepEqual((await shlink.getShortUrlVisits(tagged, { page: 2, itemsPerPage: 1 })).data, [visits.data[1]]);
assert.equal((await shlink.getShortUrlVisits(tagged, { excludeBots: true })).pagination.totalItems, 1);
assert.deepEqual((await shlink.getShortUrlVisits(tagged, { endDate: '2020-01-01T00:00:00+02:00' })).data, []);
assert.deepEqual((await shlink.getShortUrlVisits(id)).data, []);
assert.deepEqual(await shlink.getTagVisits('visited'), visits);
assert.deepEqual(await shlink.getDomainVisits('DEFAULT'), visits);
assert.deepEqual(await shlink.getNonOrphanVisits(), visits);
assert.equal((await shlink.getVisitsOverview()).nonOrphanVisits.nonBots, 1);
assert.deepEqual(
  (await shlink.tagsStats()).data.map(tag => [tag.tag, tag.shortUrlsCount, tag.visitsSummary.nonBots]),
  [['summer', 1, 0], ['visited', 1, 1]]);

// What Linkshard lacks is an error.
await assert.rejects(shlink.getOrphanVisits(), { type: ErrorType.NOT_FOUND });
await assert.rejects(shlink.getShortUrlRedirectRules(id), { type: ErrorType.NOT_FOUND });
await assert.rejects(shlink.deleteShortUrlVisits(id), { type: ErrorType.NOT_FOUND });
await assert.rejects(shlink.mercureInfo(), { type: ErrorType.MERCURE_NOT_CONFIGURED });

// Delete.
await shlink.deleteShortUrl(id);
await assert.rejects(shlink.getShortUrl(id), { type: ErrorType.INVALID_SHORTCODE, shortCode: slug });
