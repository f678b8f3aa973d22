-- ARGV: probe start, probe step, lock token, lock life, 1 if the caller accepts a negative answer.
-- The first number returned is the ordinal of a CacheLookup.Kind.
local s = read_shard()
if not s then
  return {6, 0, 0}
end
local kind, value = read_link(s, KEYS[2])
if kind == 'E' then
  return {0, s.epoch, s.position, string.sub(value, 18)}
end
local locked = 3
if ARGV[5] == '1' and now() < s.lease then
  if kind == 'N' then
    return {2, s.epoch, s.position}
  end
  if s.bits > 0 then
    if not in_filter(s, tonumber(ARGV[1]), tonumber(ARGV[2])) then
      return {1, s.epoch, s.position}
    end
    locked = 4
  end
end
if kind == 'L' then
  return {5, s.epoch, s.position}
end
local refusal = redis.pcall('SET', KEYS[2], s.stamp .. 'L' .. ARGV[3], 'PX', ARGV[4]).err
if refusal then
  -- A master that has become a replica: the caller must hear of it, to look for the new one.
  if string.find(refusal, 'READONLY', 1, true) then
    return redis.error_reply('READONLY The lock was refused')
  end
  return {6, s.epoch, s.position}
end
return {locked, s.epoch, s.position}
