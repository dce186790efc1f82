/** How many items come before the first that fails `precedes`, in a list where all that pass come first. */
export function partitionPoint<Item>(items: readonly Item[], precedes: (item: Item) => boolean): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (precedes(items[middle] as Item)) low = middle + 1;
    else high = middle;
  }
  return low;
}
