-- ARGV: the generation that the caller saw, epoch, position.
local s = read_shard()
if s and (s.generation ~= tonumber(ARGV[1]) or s.epoch > tonumber(ARGV[2])) then
  return state(s)
end
local time = redis.call('TIME')
s = {epoch = tonumber(ARGV[2]), generation = time[1] * 1000000 + time[2], position = tonumber(ARGV[3]),
     lease = 0, bits = 0, count = 0, built = 0}
redis.call('SET', KEYS[1], header(s))
return state(s)
