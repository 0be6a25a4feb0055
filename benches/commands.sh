#!/usr/bin/env bash
# Times whole processes, for docs/performance.md. Needs hyperfine, wrk and GNU time.
#
#   benches/commands.sh [OTHER]
#
# OTHER is a second `teeko` binary to compare with. Its runs alternate with this checkout's, so that
# other load on the machine slows both alike. Set ONLY to a regular expression to choose commands,
# and LARGEST=7 to add 7×7, which takes about five minutes for each binary.
set -euo pipefail
other=${1:+$(realpath "$1")}
cd "$(dirname "$0")/.."
cargo build --release --quiet
scratch=$(mktemp -d)
server=
trap '[ -z "$server" ] || kill "$server"; rm -rf "$scratch"' EXIT

# Each binary has a folder of its own, in which it is named `teeko` and keeps its files.
sides=(this ${other:+other})
mkdir "$scratch"/{this,other}
ln -s "$(realpath "${CARGO_TARGET_DIR:-target}/release/teeko")" "$scratch/this/teeko"
[ -z "$other" ] || ln -s "$other" "$scratch/other/teeko"

# on SIDE COMMAND…: runs a command in that binary's folder.
on() { (cd "$scratch/$1" && PATH="$PWD:$PATH" TEEKO_DATA_DIR=data "${@:2}"); }

median() { sort -g "$1" | awk '{ times[NR] = $1 } END { print (times[int((NR + 1) / 2)] + times[int(NR / 2) + 1]) / 2 }'; }

# measure RUNS COMMAND [SETUP]: prints the median time and the peak memory for each binary, and the
# ratio of the times. SETUP runs once before, untimed. A command that the other binary lacks is
# timed for this one alone.
measure() {
  [[ $2 =~ ${ONLY:-.} ]] || return 0
  local able=() side
  for side in "${sides[@]}"; do
    rm -f "$scratch/$side/times"
    if on "$side" sh -c "${3:-true}" &>/dev/null &&
      on "$side" /usr/bin/time --format %M --output memory sh -c "$2" &>/dev/null; then
      able+=("$side")
    elif [ "$side" = this ]; then
      echo "failed: $2" >&2
      return 1
    fi
  done
  for _ in $(seq "$1"); do
    for side in "${able[@]}"; do
      on "$side" hyperfine --runs 1 --shell none --style none --export-csv run "sh -c 'exec $2'" 2>/dev/null
      awk -F, 'NR == 2 { print 1000 * $(NF - 4) }' "$scratch/$side/run" >>"$scratch/$side/times"
    done
  done
  for side in "${able[@]}"; do
    echo "$(median "$scratch/$side/times") $(cat "$scratch/$side/memory")"
  done | name=$2 awk '
    { ms[NR] = $1; printf "%10.1f ms %5.0f MB", $1, $2 * 1.024 / 1000 }
    END { if (NR == 2) printf "  %.2fx", ms[1] / ms[2]; print "  " ENVIRON["name"] }'
}

measure 21 "teeko solve --board 4"
measure 21 "teeko solve"
# The target for Neutreeko is to take no longer than Standard Teeko, on the line above.
measure 21 "teeko solve --game neutreeko"
measure 21 "teeko solve --goals advanced"
measure 11 "teeko solve --threads 1"
measure 21 "teeko solve --no-store --threads 1"
measure 21 "teeko solve --no-store --threads 2"
measure 11 "env TEEKO_PORTABLE=1 teeko solve"
measure 11 "teeko solve --goals line,hollow-diamond"
measure 11 "teeko solve --scoring tournament"
measure 11 "teeko solve --game dao"
compact="teeko solve --compact --output compact"
measure 5 "$compact"
measure 5 "teeko stats --db compact" "$compact"
measure 5 "teeko solve --all"
measure 11 "teeko strategy --goals advanced"
measure 5 'teeko grade "teeko engine"'
# The target for a search of reachable positions is 30 times the proof, and 100 MB.
measure 21 "teeko verify --goals standard"
measure 5 "env RAYON_NUM_THREADS=1 teeko verify --goals standard"
measure 3 "teeko stats --reachable"
measure 5 "teeko verify --game neutreeko"
measure 3 "teeko stats --reachable --game neutreeko"
measure 3 "teeko verify"

longest=$(on this teeko sample --count 1 --seed 1 --plies 39 | awk -F, 'NR == 2 { print $1 }')
measure 51 "teeko query \"$longest\""
measure 21 "teeko query --db compact \"$longest\"" "$compact"
drawn='--moves "c3 b2 d4 c2 d2 d3 b4 c4"'
measure 51 "teeko query $drawn"
measure 21 "teeko query --db compact $drawn" "$compact"
on this teeko sample --count 1000000 --seed 1 >"$scratch/million.csv"
awk -F, 'NR > 1 { print $1 }' "$scratch/million.csv" >"$scratch/million"
measure 5 "teeko query --batch <../million"
measure 5 "teeko query --batch <../million.csv"
measure 3 "teeko query --batch --json <../million"
# The target is as many rows a second as the plain batch. Standard Teeko has 12 million.
measure 3 "teeko export"
measure 3 "teeko export --format jsonl"

for board in $(seq 6 "${LARGEST:-6}"); do
  runs=$((board == 6 ? 5 : 1))
  measure $runs "teeko solve --board $board --goals advanced"
  measure $runs "teeko solve --board $board"
  measure $runs "teeko verify --board $board" "teeko query --board $board || teeko solve --board $board"
done
compact="[ -f compact6 ] || teeko solve --board 6 --compact --output compact6"
measure 3 "teeko stats --db compact6" "$compact"
measure 11 "teeko query --db compact6 \".r...r/..r.../...b../bb..../.r..../b..... r\"" "$compact"
measure 1 "teeko verify --db compact6" "$compact"

[[ "teeko serve" =~ ${ONLY:-.} ]] || exit 0
TEEKO_DATA_DIR="$scratch/this/data" "$scratch/this/teeko" serve --port 0 >"$scratch/address" &
server=$!
sleep 1
url="$(grep -o 'http://[^ ]*' "$scratch/address")api/query?moves=c3+b4+c4+e4+b2+b1+d2+d1"
for seconds in 2 10; do
  wrk --threads 1 --connections 64 --duration "${seconds}s" "$url" | grep -E 'Requests/sec|Non-2xx|errors'
  echo "server memory after $seconds s more: $(ps -o rss= -p "$server") KB"
done
