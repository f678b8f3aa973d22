-- ARGV: epoch, from, to, complete at, lease; then for each further key: position, probe start, probe step,
-- version, life, JSON. With no JSON the link only enters the filter, and its key is emptied.
local s = read_shard()
if not s or s.epoch ~= tonumber(ARGV[1]) then
  return state(s)
end
local from, to, complete_at = tonumber(ARGV[2]), tonumber(ARGV[3]), tonumber(ARGV[4])

for k = 2, #KEYS do
  local a = 5 + (k - 2) * 6
  -- A write that the position has passed is late: a newer one may have come and been evicted since.
  if tonumber(ARGV[a + 1]) > s.position then
    if s.bits > 0 then
      local start, step, fresh = tonumber(ARGV[a + 2]), tonumber(ARGV[a + 3]), false
      for i = 0, 9 do
        if redis.call('SETBIT', KEYS[1], offset(s, start, step, i), '1') == 0 then
          fresh = true
        end
      end
      if fresh then
        s.count = s.count + 1
      end
    end
    local version = tonumber(ARGV[a + 4])
    local kind, value = read_link(s, KEYS[k])
    if ARGV[a + 6] == '' then
      redis.call('DEL', KEYS[k])
    elseif kind ~= 'E' or struct.unpack('>d', value, 10) <= version then
      write_entry(s, KEYS[k], version, ARGV[a + 6], ARGV[a + 5])
    end
  end
end

if from <= s.position and s.position < to then
  s.position = to
end
-- A read of the log from before the last switch of filters says nothing of writes that only the old filter got.
if s.position >= to and complete_at > s.built and complete_at <= now() then
  s.lease = math.max(s.lease, complete_at + tonumber(ARGV[5]))
end
redis.call('SETRANGE', KEYS[1], '0', header(s))
return state(s)
