-- ARGV: probe start, probe step. Returns the shard's state, then what the filter and the code's key say.
local s = read_shard()
local reply = state(s)
local kind, value
if s then
  kind, value = read_link(s, KEYS[2])
end
reply[9] = s and s.bits > 0 and in_filter(s, tonumber(ARGV[1]), tonumber(ARGV[2])) and 1 or 0
reply[10] = ({E = 'entry', N = 'null marker', L = 'lock'})[kind or ''] or 'nothing'
reply[11] = kind == 'E' and string.sub(value, 18) or ''
return reply
