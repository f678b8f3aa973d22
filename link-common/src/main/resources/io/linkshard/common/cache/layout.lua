-- Stands ahead of every cache script. KEYS[1] is always a shard's filter key.
--
-- The filter key is a 64-byte header and then the filter's bits. They are one key so that they are lost,
-- restored and replicated together. The header is seven big-endian doubles; see ShardState.
--
-- A code's key is the shard's generation (a double), then one of:
--   'E', the version (a double) and the entry's JSON;  'N', a null marker;  'L' and a lock's token.

local function read_shard()
  local key = KEYS[1]
  local header = redis.call('GETRANGE', key, '0', '55')
  if #header < 56 then
    return nil
  end
  local epoch, generation, position, lease, bits, count, built = struct.unpack('>ddddddd', header)
  return {key = key, epoch = epoch, generation = generation, position = position, lease = lease, bits = bits, count = count,
          built = built, stamp = string.sub(header, 9, 16)}
end

local function header(s)
  return struct.pack('>dddddddd', s.epoch, s.generation, s.position, s.lease, s.bits, s.count, s.built, 0)
end

local function now()
  local time = redis.call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end

local function state(s)
  if not s then
    return {0, 0, 0, 0, 0, 0, 0, now()}
  end
  return {s.epoch, s.generation, s.position, s.lease, s.bits, s.count, s.built, now()}
end

-- The kind of a code's value, if it is of this generation.
local function kind_of(s, value)
  if value and string.sub(value, 1, 8) == s.stamp then
    return string.sub(value, 9, 9)
  end
end

-- Returns the kind and the whole value of a code's key, if it is of this generation.
local function read_link(s, key)
  local value = redis.call('GET', key)
  local kind = kind_of(s, value)
  if kind then
    return kind, value
  end
end

local function write_entry(s, key, version, json, life)
  redis.call('SET', key, s.stamp .. 'E' .. struct.pack('>d', version) .. json, 'PX', life)
end

local function offset(s, start, step, i)
  return string.format('%d', 512 + (start + i * step) % s.bits)
end

local function in_filter(s, start, step)
  for i = 0, 9 do
    if redis.call('GETBIT', s.key, offset(s, start, step, i)) == 0 then
      return false
    end
  end
  return true
end

