-- KEYS: for each code, its shard's filter key and its own. ARGV: lock life, 1 if the caller accepts a negative answer, and
-- then for each code: probe start, probe step, lock token.
-- Returns four values for each code: the ordinal of a CacheLookup.Kind, the epoch, the position, and the entry or 0.
local time

local function look_up(s, key, a)
  local kind, value = read_link(s, key)
  if kind == 'E' then return 0, string.sub(value, 18) end

  time = time or now()
  local locked = 3
  if ARGV[2] == '1' and time < s.lease then
    if kind == 'N' then return 2 end
    if s.bits > 0 then
      if not in_filter(s, tonumber(ARGV[a]), tonumber(ARGV[a + 1])) then return 1 end
      locked = 4
    end
  end
  if kind == 'L' then return 5 end
  local refusal = redis.pcall('SET', key, s.stamp .. 'L' .. ARGV[a + 2], 'PX', ARGV[1]).err
  if refusal then
    -- A master that has become a replica: the caller must hear of it, to look for the new one.
    return string.find(refusal, 'READONLY', 1, true) and -1 or 6
  end
  return locked
end

local reply = {}
for i = 0, #KEYS / 2 - 1 do
  local s = read_shard(KEYS[2 * i + 1])
  local kind, entry, epoch, position = 6, nil, 0, 0
  if s then
    kind, entry = look_up(s, KEYS[2 * i + 2], 3 * i + 3)
    if kind < 0 then return redis.error_reply('READONLY The lock was refused') end
    epoch, position = s.epoch, s.position
  end
  reply[4 * i + 1], reply[4 * i + 2], reply[4 * i + 3], reply[4 * i + 4] = kind, epoch, position, entry or 0
end
return reply
