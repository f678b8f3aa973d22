-- KEYS[2]: the uploaded filter. ARGV: epoch, position, bits, count.
local s = read_shard()
local bits = tonumber(ARGV[3])
-- An upload that was evicted or cut by a failover on the way has the wrong length.
if not s or s.epoch ~= tonumber(ARGV[1]) or redis.call('STRLEN', KEYS[2]) ~= 64 + bits / 8 then
  redis.call('DEL', KEYS[2])
  return state(s)
end
s.position = math.min(s.position, tonumber(ARGV[2]))
s.lease, s.bits, s.count, s.built = 0, bits, tonumber(ARGV[4]), now()
redis.call('SETRANGE', KEYS[2], '0', header(s))
redis.call('RENAME', KEYS[2], KEYS[1])
redis.call('PERSIST', KEYS[1])
return state(s)
