# A perfect player that ends at the first position which does not match the pattern in $1.
pattern=$1
shift
while read -r position; do
  printf '%s\n' "$position" | grep -Ex "$pattern" || exit
done | ./teeko engine "$@"
