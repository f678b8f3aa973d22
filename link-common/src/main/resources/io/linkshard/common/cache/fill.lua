-- ARGV: lock token, life (0 only releases the lock), version, JSON (empty for a null marker).
local s = read_shard()
if not s or redis.call('GET', KEYS[2]) ~= s.stamp .. 'L' .. ARGV[1] then
  return {0}
end
if ARGV[2] == '0' then
  redis.call('DEL', KEYS[2])
elseif ARGV[4] == '' then
  redis.call('SET', KEYS[2], s.stamp .. 'N', 'PX', ARGV[2])
else
  write_entry(s, KEYS[2], tonumber(ARGV[3]), ARGV[4], ARGV[2])
end
return {1}
