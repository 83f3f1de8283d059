/** Named things by owner, so that a rule finds a clash or a reference without walking the tree. */
export class Registry<T> {
  private readonly byOwner = new WeakMap<object, Map<string, T>>();

  /** Returns the one that has the name already, which then keeps it. */
  add(owner: object, name: string, item: T): T | undefined {
    const items = this.byOwner.get(owner) ?? new Map<string, T>();
    this.byOwner.set(owner, items);
    const earlier = items.get(name);
    if (earlier === undefined) items.set(name, item);
    return earlier;
  }

  get(owner: object, name: string): T | undefined {
    return this.byOwner.get(owner)?.get(name);
  }

  keys(owner: object): string[] {
    return [...(this.byOwner.get(owner)?.keys() ?? [])];
  }

  values(owner: object): T[] {
    return [...(this.byOwner.get(owner)?.values() ?? [])];
  }
}
