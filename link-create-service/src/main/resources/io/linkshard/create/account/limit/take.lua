-- A token bucket kept as one number: the time, by Redis's clock and in microseconds, at which it will be full again.
-- ARGV: microseconds to regain one token; the capacity; tokens to take (negative gives them back).
-- Returns the microseconds to wait, or 0 if the tokens were taken.
local time = redis.call('TIME')
local now = time[1] * 1000000 + time[2]
local interval = tonumber(ARGV[1])
local span = interval * tonumber(ARGV[2])
-- No emptier than empty, even if the clock has gone back.
local full = math.min(math.max(tonumber(redis.call('GET', KEYS[1]) or 0), now), now + span)
full = full + interval * tonumber(ARGV[3])
if full > now + span then
  return {full - now - span}
end
redis.call('SET', KEYS[1], string.format('%d', full), 'PX', math.max(1, math.ceil((full - now) / 1000)))
return {0}
