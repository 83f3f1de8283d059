/** Tells the user what a long run is doing. */
export class Progress {
  private readonly said = new Set<string>();

  /** A running sandbox writes to whoever has asked for the rehearsal at hand. */
  constructor(public write: (line: string) => void) {}

  noteOnce(text: string): void {
    if (!this.said.has(text)) this.note(text);
    this.said.add(text);
  }

  note(text: string): void {
    this.write(`  ${text}`);
  }

  async step<T>(title: string, work: () => Promise<T>): Promise<T> {
    const start = performance.now();
    this.write(`${title} ...`);
    const result = await work();
    this.note(`done in ${((performance.now() - start) / 1000).toFixed(1)} s`);
    return result;
  }
}
