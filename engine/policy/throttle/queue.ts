interface Node<Item> {
  readonly id: string;
  readonly item: Item;
  readonly rank: number;
  ahead?: Node<Item>;
  behind?: Node<Item>;
}

/** Priorities are compared to nine places, so that 0.1 + 0.2 ties with 0.3. */
export function priorityRank(priority: number): number {
  return Math.round(priority * 1e9);
}

/** Highest priority first, and first in, first out among equals. */
export class PriorityQueue<Item> {
  private readonly nodes = new Map<string, Node<Item>>();
  private first: Node<Item> | undefined;
  private last: Node<Item> | undefined;

  get size(): number {
    return this.nodes.size;
  }

  has(id: string): boolean {
    return this.nodes.has(id);
  }

  add(id: string, item: Item, priority: number): void {
    if (this.nodes.has(id)) throw new Error(`"${id}" is already queued: give each entry its own id.`);
    const rank = priorityRank(priority);
    let ahead = this.last;
    while (ahead && ahead.rank < rank) ahead = ahead.ahead;
    const node: Node<Item> = { id, item, rank, ahead, behind: ahead ? ahead.behind : this.first };
    this.join(ahead, node);
    this.join(node, node.behind);
    this.nodes.set(id, node);
  }

  remove(id: string): Item | undefined {
    const node = this.nodes.get(id);
    if (!node) return undefined;
    this.nodes.delete(id);
    this.join(node.ahead, node.behind);
    return node.item;
  }

  /** The frontmost item that passes the test. */
  find(test: (item: Item) => boolean): Item | undefined {
    for (let node = this.first; node; node = node.behind) if (test(node.item)) return node.item;
    return undefined;
  }

  private join(ahead: Node<Item> | undefined, behind: Node<Item> | undefined): void {
    if (ahead) ahead.behind = behind;
    else this.first = behind;
    if (behind) behind.ahead = ahead;
    else this.last = ahead;
  }
}
