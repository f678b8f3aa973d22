-- KEYS: for each code, its shard's filter key and its own. ARGV: lock life, 1 if the caller accepts a negative answer, and
-- then for each code: probe start, probe step, lock token.
-- Returns four values for each code: the ordinal of a CacheLookup.Kind, the epoch, the position, and the entry or 0.
-- This runs for every visit that no node has cached, so it reads all codes with one command, and fills one table for each
-- shard in turn with only what it needs of the header.
local s, time, taken = {}, nil, {}

local function look_up(key, value, a)
  local kind = kind_of(s, value)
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
  if kind == 'L' or taken[key] then return 5 end
  local refusal = redis.pcall('SET', key, s.stamp .. 'L' .. ARGV[a + 2], 'PX', ARGV[1]).err
  if refusal then
    -- A master that has become a replica: the caller must hear of it, to look for the new one.
    return string.find(refusal, 'READONLY', 1, true) and -1 or 6
  end
  taken[key] = true
  return locked
end

local keys = {}
for i = 1, #KEYS / 2 do
  keys[i] = KEYS[2 * i]
end
local values = redis.call('MGET', unpack(keys))

local reply = {}
for i = 1, #keys do
  s.key = KEYS[2 * i - 1]
  local header = redis.call('GETRANGE', s.key, '0', '39')
  local kind, entry, epoch, position = 6, nil, 0, 0
  if #header == 40 then
    epoch, s.stamp, position, s.lease, s.bits = struct.unpack('>dc8ddd', header)
    kind, entry = look_up(keys[i], values[i], 3 * i)
    if kind < 0 then return redis.error_reply('READONLY The lock was refused') end
  end
  reply[4 * i - 3], reply[4 * i - 2], reply[4 * i - 1], reply[4 * i] = kind, epoch, position, entry or 0
end
return reply
