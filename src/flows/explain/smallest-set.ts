/** Finds the few among many that something depends on, in about log n trials for each. */

const mostSubsets = 40;

/** Undefined for a set that cannot be tried, such as one that does not build. */
export type Holds<Item> = (items: Item[]) => Promise<boolean | undefined>;

/**
 * It must hold of all `items`, and not of none. `onNarrowed` is told of each shorter list that has an item which is needed.
 * The result is in the order of `items`.
 */
export async function smallestSet<Item>(
  items: Item[],
  holds: Holds<Item>,
  onNarrowed?: (suspects: Item[]) => void,
): Promise<Item[]> {
  let needed: Item[] = [];
  let wasUndecided = false;
  const ask = async (some: Item[]) => {
    const answer = await holds(some);
    wasUndecided ||= answer === undefined;
    return answer === true;
  };
  for (let rest = items; rest.length > 0; ) {
    // It holds with the first `high` of the rest, and is not known to with the first `low`.
    let [low, high] = [0, rest.length];
    while (high - low > 1) {
      const middle = Math.floor((low + high) / 2);
      if (await ask([...rest.slice(0, middle), ...needed])) high = middle;
      else low = middle;
      onNarrowed?.([...rest.slice(wasUndecided || needed.length > 0 ? 0 : low, high), ...needed]);
    }
    needed = [...rest.slice(high - 1, high), ...needed];
    rest = rest.slice(0, high - 1);
    if (await ask(needed)) break;
  }
  if (!wasUndecided) return needed;
  // Items that only build together were taken in with each other, whether or not they matter.
  for (const subset of properSubsets(needed).take(mostSubsets)) if (await holds(subset)) return subset;
  return needed;
}

/** The smallest first. */
function* properSubsets<Item>(items: Item[]): Generator<Item[]> {
  for (let size = 1; size < items.length; size++) yield* combinations(items, size);
}

function* combinations<Item>(items: Item[], size: number): Generator<Item[]> {
  if (size === 0) yield [];
  else
    for (const [index, item] of items.entries())
      for (const rest of combinations(items.slice(index + 1), size - 1)) yield [item, ...rest];
}
