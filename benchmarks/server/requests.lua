-- Has wrk send the lines of a file, each a method and a path, round and round.
local requests, sent = {}, 0

function init(arguments)
  for line in io.lines(arguments[1]) do
    requests[#requests + 1] = wrk.format(line:match("(%S+) (%S+)"))
  end
end

function request()
  sent = sent % #requests + 1
  return requests[sent]
end
