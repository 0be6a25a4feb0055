#!/usr/bin/env bash
# Times whole processes, for docs/performance.md. Needs hyperfine, wrk and GNU time.
set -euo pipefail
cd "$(dirname "$0")/.."
cargo build --release --quiet
PATH="${CARGO_TARGET_DIR:-$PWD/target}/release:$PATH"
scratch=$(mktemp -d)
server=
trap '[ -z "$server" ] || kill "$server"; rm -rf "$scratch"' EXIT
export TEEKO_DATA_DIR="$scratch/data"

# measure RUNS COMMAND: prints the median time of RUNS runs, and the peak memory of one more run.
measure() {
  hyperfine --warmup 1 --runs "$1" --style none --export-csv "$scratch/times" "$2" 2>/dev/null
  /usr/bin/time --format %M --output "$scratch/memory" sh -c "$2" >/dev/null 2>&1
  awk -F, -v kb="$(cat "$scratch/memory")" -v name="${2//$scratch\//}" \
    'NR == 2 { printf "%9.1f ms %5.0f MB  %s\n", 1000 * $(NF - 4), kb * 1.024 / 1000, name }' "$scratch/times"
}

measure 20 "teeko solve --board 4"
measure 20 "teeko solve"
# The target for Neutreeko is to take no longer than Standard Teeko, on the line above.
measure 20 "teeko solve --game neutreeko"
measure 20 "teeko solve --goals advanced"
measure 20 "teeko solve --goals line,hollow-diamond"
measure 20 "teeko solve --scoring tournament"
measure 20 "teeko solve --game dao"
measure 10 "teeko solve --compact --output $scratch/compact"
measure 5 "teeko stats --db $scratch/compact"
measure 5 "teeko solve --all"
measure 10 "teeko strategy --goals advanced"
measure 10 "teeko grade 'teeko engine'"
measure 10 "teeko verify --goals standard"
measure 5 "teeko stats --reachable"
measure 10 "teeko verify --game neutreeko"
measure 5 "teeko stats --reachable --game neutreeko"
measure 3 "teeko verify"
measure 3 "rm -r $TEEKO_DATA_DIR; teeko verify"

# The runs alternate, so that other load on the machine slows both alike.
for _ in $(seq 51); do
  for threads in 1 2; do
    teeko solve --threads "$threads" | grep -o 'which [0-9.]*' | cut -c7- >>"$scratch/threads$threads"
  done
done
for threads in 1 2; do
  echo "solving alone, --threads $threads: $(sort -n "$scratch/threads$threads" | sed -n 26p) s"
done

longest=$(teeko sample --count 1 --seed 1 --plies 39 | awk -F, 'NR == 2 { print $1 }')
measure 50 "teeko query '$longest'"
measure 20 "teeko query --db $scratch/compact '$longest'"
teeko sample --count 1000000 --seed 1 | awk -F, 'NR > 1 { print $1 }' >"$scratch/million"
measure 5 "teeko query --batch < $scratch/million"

teeko serve --port 0 >"$scratch/address" &
server=$!
sleep 1
url="$(grep -o 'http://[^ ]*' "$scratch/address")api/query?moves=c3+b4+c4+e4+b2+b1+d2+d1"
for seconds in 2 30; do
  wrk --threads 1 --connections 64 --duration "${seconds}s" "$url" | grep -E 'Requests/sec|Non-2xx|errors'
  echo "server memory after $seconds s more: $(ps -o rss= -p "$server") KB"
done
